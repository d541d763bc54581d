const { writeFileSync } = require('node:fs');
const { check } = require('../check.cjs');

test('reports', async () => {
  const report = await check();
  writeFileSync(`${__dirname}/report.json`, JSON.stringify({ report, hasDocument: typeof document === 'object' }));
}, 120_000);

test('takes a Buffer, which is of another realm, and gives arrays of this one', () => {
  const { G1 } = require('optate/bn254').bn254;
  const bytes = G1.generator.toBytes();
  expect(bytes).toBeInstanceOf(Uint8Array);
  expect(G1.fromBytes(Buffer.from(bytes)).toBytes()).toEqual(bytes);
});
