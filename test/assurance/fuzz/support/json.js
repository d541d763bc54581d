// Damage to parsed JSON, and to its text.
import fc from 'fast-check';
import { bytes, hex, utf8 } from '../../../support/index.js';
import { changed, position } from './bytes.js';
import { edgeInteger } from './edges.js';

const JUNK = [
  ...[undefined, null, true, false, 0, -0, 1, -1, 1.5, 2 ** 32, 2 ** 53, 1e300, Number.NaN, Number.POSITIVE_INFINITY],
  ...[0n, -1n, 10n ** 400n, '', ' ', '0', '1', '-0', '-1', '0x', '0x0', '1e3', '1.0', '１', '\ud800', '9'.repeat(300)],
  ...['null', '[]', '{', 'constructor', '__proto__', [], [[]], [null], new Array(3), ['0', '0'], ['0', '1', '0'], {}],
  ...[{ length: 3 }, { toString: null, valueOf: null }, Object.create(null), JSON.parse('{"__proto__":null}')],
  ...[new Uint8Array(), new Uint8Array(32), new Uint16Array(16), new ArrayBuffer(32), new Date(0), new Map(), Symbol()],
];

const isBranch = (value) => Array.isArray(value) || (value && Object.getPrototypeOf(value) === Object.prototype);

/** Each step picks a child. Half of them pick among the first or last few, which in a long list differ from the rest. */
const path = fc.array(fc.oneof(position, fc.integer({ min: -3, max: 2 })), { minLength: 5, maxLength: 5 });

const holds = (value, isWanted) =>
  isBranch(value) ? Object.values(value).some((child) => holds(child, isWanted)) : isWanted(value);

/** A copy with `change` applied where the path ends. With `isWanted`, the path leads to such a leaf if there is one. */
function edit(value, [step, ...rest], change, isWanted) {
  const children = isBranch(value) && step !== undefined ? Object.keys(value) : [];
  const keys = isWanted ? children.filter((key) => holds(value[key], isWanted)) : children;
  if (keys.length === 0) return !isWanted || isWanted(value) ? change(value) : value;
  const [key, copy] = [keys.at(step % keys.length), Array.isArray(value) ? [...value] : { ...value }];
  return Object.assign(copy, { [key]: edit(value[key], rest, change, isWanted) });
}

const anyDepth = fc.tuple(path, fc.constantFrom(0, 1, 1, 1, 2, 2, 3, 5)).map(([steps, depth]) => steps.slice(0, depth));
const at = (paths, changes, isWanted) =>
  fc.tuple(paths, changes).map(
    ([steps, change]) =>
      (value) =>
        edit(value, steps, change, isWanted),
  );

const isDecimal = (leaf) => ['string', 'number'].includes(typeof leaf) && /^\d{1,120}$/.test(leaf);
const isHex = (leaf) => typeof leaf === 'string' && /^(0x)?[0-9a-f]+$/.test(leaf) && leaf.length % 2 === 0;

/** Changes to leaves that are decimal integers below `modulus`: to another value, or to another spelling. */
export const decimalChange = (modulus) =>
  at(
    path,
    fc
      .oneof(
        edgeInteger(modulus).map((edge) => () => `${edge}`),
        fc.constantFrom(...[modulus, -modulus, 1n, 2n ** 64n, 2n ** 256n, 2n ** 384n].map((y) => (x) => `${x + y}`)),
        fc.constantFrom(
          (x) => `${modulus - x}`,
          (x) => `-${x}`,
          (x) => Number(x) + 1,
          Number,
          BigInt,
        ),
        fc.constantFrom(
          (x) => `0x${x.toString(16)}`,
          (x) => x.toString(16),
          (x) => ` 00${x}\n`,
          (x) => `${x}.0`,
        ),
      )
      .map((change) => (leaf) => change(BigInt(leaf))),
    isDecimal,
  );

/** The same for leaves that are hex, with a change to their bytes. */
export const hexChange = (change) =>
  at(
    path,
    fc.oneof(
      { arbitrary: change.map((apply) => (text) => hex(apply(bytes(text)))), weight: 4 },
      fc.constantFrom(
        bytes,
        (text) => ` 0X${hex(bytes(text)).toUpperCase()}\n`,
        (text) => text.slice(1),
        (text) => `${text}zz`,
      ),
    ),
    isHex,
  );

function rearranged(branch, [from, to, action]) {
  if (!isBranch(branch)) return [branch];
  const entries = Object.entries(branch);
  if (entries.length === 0) return branch;
  const [a, b] = [from, to].map((n) => entries[n % entries.length]);
  if (action === 'remove') entries.splice(from % entries.length, 1);
  if (action === 'swap') [a[1], b[1]] = [b[1], a[1]];
  if (action === 'copy') a[1] = b[1];
  if (action === 'append') entries.push([`${entries.length}`, a[1]]);
  return Array.isArray(branch) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** Changes of type and shape. `fields` maps names that the parser looks for to values that it might find there. */
export function shapeChange(fields) {
  const junk = fc.nat(JUNK.length - 1).map((i) => JUNK[i]);
  const field = fc
    .constantFrom(...Object.entries(fields))
    .chain(([name, values]) => fc.oneof(junk, fc.constantFrom(...values)).map((value) => ({ [name]: value })));
  const action = fc.tuple(position, position, fc.constantFrom('remove', 'swap', 'copy', 'append'));
  const member = fc.tuple(position, position, fc.constantFrom(1, 1, 2)).map(([a, b, depth]) => [a, b].slice(0, depth));
  return fc.oneof(
    at(
      member,
      fc.constantFrom(
        () => undefined,
        () => null,
      ),
    ),
    at(
      anyDepth,
      junk.map((value) => () => value),
    ),
    at(
      anyDepth,
      action.map((how) => (branch) => rearranged(branch, how)),
    ),
    field.map((added) => (value) => (isBranch(value) && !Array.isArray(value) ? { ...value, ...added } : value)),
  );
}

/** JSON, also of what JSON lacks. A bigint becomes a bare integer. */
export const stringify = (value) =>
  JSON.stringify(value ?? null, (_, item) => {
    if (item instanceof Uint8Array) return `0x${hex(item)}`;
    return typeof item === 'bigint' ? `<${item}>` : item;
  })?.replace(/"<(-?\d+)>"/g, '$1') ?? '';

const SNIPPETS = ['', ...'{}[]",:\\-.e0 \n\0\x1a\ufeff\ud800', '\r\n', '0x', 'null', '"a":1,', '"a":1,"a":2,', '1e999'];

/** An insertion or a deletion beside punctuation or space, or anywhere, or a cut. */
const textChange = fc
  .tuple(
    fc.oneof(position, fc.integer({ min: -500, max: 12 })),
    fc.boolean(),
    fc.constantFrom(0, 0, 1, 1, 2, 1e9),
    fc.constantFrom(...SNIPPETS),
  )
  .map(([n, isAtToken, removed, added]) => (text) => {
    const from = n < 0 ? Math.max(0, text.length + n) : n % (text.length + 1);
    const start = from + (isAtToken ? text.slice(from).search(/\W/) + 1 : 0);
    return text.slice(0, start) + added + text.slice(start + removed);
  });

const utf16 = (text) => Buffer.from(text, 'utf16le');
const SAVED_AS = [
  String,
  String,
  utf8,
  (text) => utf8(`\ufeff${text}\0\0`),
  utf16,
  (text) => utf16(`\ufeff${text}`).swap16(),
];

/** `{text, given}`: the text, damaged half of the time, and the string or the file's bytes that hold it. */
export const files = (texts) =>
  fc
    .tuple(fc.oneof(texts, changed(texts, textChange)), fc.constantFrom(...SAVED_AS))
    .map(([text, save]) => ({ text, given: save(text) }));

/** The same for documents, which may also be given parsed. */
export const parsedOrFiles = (documents) =>
  fc.oneof(
    documents.map((given) => ({ text: stringify(given), given })),
    files(documents.map(stringify)),
  );

/** What a field of bytes or hex says, however it is spelt. */
export const hexOf = (field) =>
  typeof field === 'string' ? field.trim().toLowerCase().replace(/^0x/, '') : hex(field);
