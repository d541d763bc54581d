// Runs in a project that has installed optate and an addon, and fails unless the addon agrees with WebAssembly.
// The release workflow runs it on each platform.
import { deepStrictEqual } from 'node:assert';
import * as wasm from 'optate';
import * as native from 'optate/native';

function results({ G1, G2, pairingProduct }) {
  const messages = Array.from({ length: 20 }, (_, i) => Uint8Array.of(i));
  const scalars = messages.map((_, i) => 7n ** BigInt(80 + i));
  const [points, others] = [G1, G2].map((group) => group.hashToCurveBatch(messages, { dst: 'a tag' }));
  const pairs = points.map((point, i) => [point.mul(scalars[i]), G2.fromBytes(others[i].toBytes())]);
  return [G1.msm(points, scalars), G2.msm(others, scalars), pairingProduct(pairs)].map((value) => value.toHex());
}

for (const [name, curve] of Object.entries(native)) deepStrictEqual(results(curve), results({ ...wasm }[name]));
console.log(`The addon agrees with WebAssembly on ${Object.keys(native).length} curves.`);
