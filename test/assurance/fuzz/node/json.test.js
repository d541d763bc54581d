// The JSON parser behind Groth16's files, KZG's setup and the command line, against the engine's own.
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../../../src/protocols/parse-json.ts';
import { property, root } from '../../../support/index.js';

const parse = (text) => parseJson(text, 'text');

/** What the refusal says that it got, or undefined if the text is accepted. */
function refusalOf(text) {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    expect(error).toMatchObject({ name: 'OptateError', code: 'encoding', argument: 'text' });
    return error.received;
  }
}

function engineAccepts(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

test.each([
  ['0', 0],
  ['-0', -0],
  ['999999999999999', 999_999_999_999_999],
  ['-5.000', -5],
  ['1000000000000000', '1000000000000000'],
  ['1000000000000000.00', '1000000000000000'],
  ['-1000000000000000.0', '-1000000000000000.0'],
  ['1.5', '1.5'],
  ['1e3', '1e3'],
  ['1.0E+999', '1.0E+999'],
])('the number %s is not rounded', (text, value) => {
  expect(parse(`[${text}]`)).toEqual([value]);
});

test('a repeated key is refused, whatever its values and however it is spelt', () => {
  expect(refusalOf('{"a":1,"a":1}')).toBe('"a" twice, at line 1');
  expect(refusalOf(String.raw`[{"b":{"a":{},"c":[],"\u0061":{}}}]`)).toBe(String.raw`"\u0061" twice, at line 1`);
  expect(refusalOf('{"__proto__":1,"__proto__":1}')).toBe('"__proto__" twice, at line 1');
  expect(refusalOf(`{"${'k'.repeat(99)}":1,"${'k'.repeat(99)}":2}`)).toBe(`"${'k'.repeat(39)} twice, at line 1`);
  expect(parse('{"a":{"a":1},"b":{"a":2},"toString":3}')).toEqual({ a: { a: 1 }, b: { a: 2 }, toString: 3 });
});

test('__proto__ is an ordinary key', () => {
  const value = parse('{"__proto__":{"curve":"bn128"}}');
  expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
  expect(Object.entries(value)).toEqual([['__proto__', { curve: 'bn128' }]]);
});

const NOT_JSON = [
  ...['[1,]', '{"a":1,}', '[,1]', '[1 2]', '{"a" 1}', '{a:1}', '{1:1}', '[1}', '{"a":1]', '[]]', '1 1', ' '],
  ...['[1]//', '/**/1', "'a'", 'NaN', 'True', 'nul', '[\ufeff1]', '[\u00a01]', '[\v1]', '[\f1]'],
  ...['01', '-', '+1', '1.', '.5', '1e', '1e+', '0x1', '- 1'],
  ...['"a', '"\t"', '"\n"', '"\0"', String.raw`"\x41"`, String.raw`"\u12"`, '"\\'],
];

test.each(NOT_JSON)('%j is a syntax error', (text) => {
  expect(engineAccepts(text)).toBe(false);
  expect(refusalOf(text)).toBe('a syntax error at line 1');
});

test('a syntax error gives its line, and none of the text', () => {
  expect(refusalOf('{\r\n"key":\r\n secret}')).toBe('a syntax error at line 3');
  expect(refusalOf('[\n"secret\n"]')).toBe('a syntax error at line 2');
  expect(refusalOf('{"a":1,"a":1,\n')).toBe('text that ends early, at line 2');
  expect(refusalOf('')).toBe('nothing');
});

test('it accepts exactly the grammar that the engine does', () => {
  const piece = fc.constantFrom(
    ...'[]{},:"\\ \n\t-+.e01/',
    '"a"',
    '"b":',
    'true',
    'null',
    String.raw`\u00e9`,
    '\ud800',
  );
  const edit = fc.tuple(fc.nat(), fc.nat(1), fc.option(piece, { nil: '' }));
  property(5000, fc.json({ maxDepth: 3 }), fc.array(edit, { maxLength: 2 }), (original, edits) => {
    let text = original;
    for (const [place, removed, added] of edits) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + added + text.slice(at + removed);
    }
    // Around the whole value, any space is allowed.
    text = text.trim();
    const refusal = refusalOf(text);
    expect(refusal === undefined || refusal.includes(' twice, '), text).toBe(engineAccepts(text));
  });
});

test('it gives the values that the engine does, apart from numbers that could be rounded', () => {
  const withShortIntegers = (_, value) => (typeof value === 'number' ? Math.trunc(value % 1e15) : value);
  property(1000, fc.jsonValue({ stringUnit: 'binary' }), fc.nat(2), (value, indent) => {
    const text = JSON.stringify(value, withShortIntegers, indent);
    expect(JSON.stringify(parse(text), null, indent)).toBe(text);
  });
});

test('nesting takes no room on the stack', () => {
  const depth = 200_000;
  expect(refusalOf(`${'[{"a":'.repeat(depth)}0${'}]'.repeat(depth)}`)).toBeUndefined();
  expect(refusalOf('['.repeat(depth))).toBe('text that ends early, at line 1');
});

test.each([
  ['spaces', "'[' + ' '.repeat(size) + ']'", 'argument'],
  ['line breaks before an error', "'[' + '\\n'.repeat(size) + '}'", 'encoding'],
  ['one string', `'["' + 'a'.repeat(size) + '"]'`, 'argument'],
  ['one number', "'[' + '1'.repeat(size) + ']'", 'argument'],
])('the longest text, of %s, fits in a small heap', (_, expression, code) => {
  const program = `
    import { bn254 } from 'optate/bn254';
    import { groth16 } from 'optate/groth16';
    const size = 2 ** 26 - 4;
    try { groth16(bn254, ${expression}); } catch (error) { console.log(error.code); }`;
  const args = ['--max-old-space-size=256', '--input-type=module', '--eval', program];
  expect(spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' }).stdout).toBe(`${code}\n`);
});
