// Makes a binary hash every value that decides a branch, an address or the time of an instruction.
import binaryen from 'binaryen';

/** Which operands count, by instruction. An engine may compile a `select` to a branch. */
const TRACED = [
  [/^if$|\.(load|store)/, (operands) => operands.slice(0, 1)],
  [/^(br_if|br_table|select|(return_)?call_indirect)$/, (operands) => operands.slice(-1)],
  [/^memory\.(copy|fill|grow)$|^i(32|64)\.(div|rem)_/, (operands) => operands],
];

const TRACER = `
  (global $trace (export "trace") (mut i64) (i64.const 0))
  (global $events (export "events") (mut i32) (i32.const 0))
  (func $trace_i64 (param i64) (result i64)
    (global.set $events (i32.add (global.get $events) (i32.const 1)))
    (global.set $trace
      (i64.mul (i64.rotl (i64.xor (global.get $trace) (local.get 0)) (i64.const 29)) (i64.const 0x9e3779b97f4a7c15)))
    (local.get 0))
  (func $trace_i32 (param i32) (result i32) (i32.wrap_i64 (call $trace_i64 (i64.extend_i32_u (local.get 0)))))`;

/** Nested arrays of tokens. */
function parse(text) {
  const open = [[]];
  for (const token of text.match(/;;.*|\(;.*?;\)|[()]|\$?"(?:\\.|[^"\\])*"|[^\s()]+/g)) {
    if (token === '(') open.push([]);
    else if (token === ')') open.at(-2).push(open.pop());
    else if (!/^\(?;/.test(token)) open.at(-1).push(token);
  }
  return open[0][0];
}

function print(node) {
  if (typeof node === 'string') return node;
  const [name] = node;
  const operands = node.filter((child) => Array.isArray(child) && !['result', 'type'].includes(child[0]));
  const traced = TRACED.find(([pattern]) => pattern.test(name))?.[1](operands) ?? [];
  const tracer = /^i64\.(div|rem)/.test(name) ? '$trace_i64' : '$trace_i32';
  return `(${node.map((child) => (traced.includes(child) ? `(call ${tracer} ${print(child)})` : print(child))).join(' ')})`;
}

/** The same program, with two more exports: `trace`, the hash, and `events`, how many values went into it. */
export function withTrace(binary) {
  const original = binaryen.readBinary(binary, binaryen.Features.All);
  const changed = binaryen.parseText(print([...parse(original.emitText()), TRACER]), original.getFeatures());
  const bytes = changed.emitBinary();
  for (const module of [original, changed]) module.dispose();
  return bytes;
}
