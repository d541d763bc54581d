// The TypeScript side of the calls: the numbers, the exports' type, and a stub for each call.
import { camelCase, kebabCase, literals } from './names.mjs';

/** @import { Argument, Call, CallSet, Description } from './index.mjs' */

/** @type {(description: Description) => string} */
export const numbersModule = ({ groups, formats, pointFormats, gtFormats, reasons }) => `\
import type { ErrorCode } from '../errors.js';

/** One of a curve's three groups. */
export enum GroupId {
${groups.map((name, number) => `  ${name} = ${number},`).join('\n')}
}

/** G1 or G2. */
export type PointGroupId = GroupId.G1 | GroupId.G2;

/** The name of a byte format. */
export type FormatName = ${literals(formats).join(' | ')};

export const FORMAT_NUMBERS: Readonly<Record<FormatName, number>> = {
${formats.map((name, number) => `  ${kebabCase(name)}: ${number},`).join('\n')}
};

/** The formats that points have on some named curve. */
export const POINT_FORMATS = [${literals(pointFormats).join(', ')}] as const;

/** The formats that GT has on every named curve. */
export const GT_FORMATS = [${literals(gtFormats).join(', ')}] as const;

/** Why a call may refuse its input, by number. */
export const REASONS: readonly ErrorCode[] = [${literals(reasons).join(', ')}];
`;

/** @type {(description: Description) => string} */
export const exportsModule = ({ sets }) => `\
import type { GroupId } from './numbers.js';

/** The entry of each call. An engine has those of its own sets. A call on the whole curve ignores the group. */
export interface Exports {
${sets.flatMap(({ calls }) => calls.map(({ name }) => `  ${name}(group: GroupId): number;`)).join('\n')}
}
`;

/** The type of a stub's `group` parameter, for each subject that has one. */
const GROUP_TYPES = { Group: 'GroupId', PointGroup: 'PointGroupId', Curve: undefined };

/** What readies the engine for each amount of stack. */
const STACKS = {
  Shallow: 'core.engine.withShallowStack()',
  Deep: 'core.engine.withDeepStack()',
  ShallowInG1: '(group === GroupId.G1 ? core.engine.withShallowStack() : core.engine.withDeepStack())',
};

/**
 * The code for one argument: its type, its size, what to do before the call, and how to read it afterwards. An output
 * has `read`, and an argument that is changed in place has `after`.
 * @typedef {{ name: string, type: string, size: string, before?: string, read?: string, after?: string }} Layout
 * @type {(argument: Argument, call: Call) => Layout}
 */
function layoutOf(argument, call) {
  const name = camelCase(argument.name);
  const at = `${name}At`;
  const isList = argument.kind.name === 'List';
  const item = isList ? argument.kind.item : argument.kind;
  const isOutput = item.name === 'Out';
  const isJoined = item.name === 'Joined';
  const kind = `kinds.${(isJoined ? item : (item.item ?? item)).name}`;

  if (!isOutput && !isList) {
    return {
      name,
      type: kind,
      size: `${kind}.size(core, group, ${name})`,
      before: `${kind}.write(core, ${at}, ${name})`,
      after: (isJoined ? item.item : item).name === 'InOut' ? `${kind}.readInto(core, ${at}, ${name})` : undefined,
    };
  }
  if (!isOutput) {
    const size = `kinds.List.size(${kind}, core, group, ${name})`;
    return { name, type: `readonly ${kind}[]`, size, before: `kinds.List.write(${kind}, core, ${at}, group, ${name})` };
  }
  const type = `kinds.Result<typeof ${kind}>`;
  if (!isList) return { name, type, size: `${kind}.room(core, group)`, read: `${kind}.read(core, ${at}, group)` };
  const inputs = call.arguments.find((other) => ['List', 'Points'].includes(other.kind.name));
  const inputName = camelCase(inputs.name);
  const count = inputs.kind.name === 'List' ? `${inputName}.length` : `kinds.pointCount(core, group, ${inputName})`;
  return {
    name,
    type: `${type}[]`,
    size: `kinds.List.room(${kind}, core, group, ${count})`,
    before: `kinds.List.announce(${kind}, core, ${at}, group, ${count})`,
    read: `kinds.List.read(${kind}, core, ${at}, group, ${count})`,
  };
}

/**
 * The stub's return type, and its statements from the call on. Several outputs are returned as an object.
 * `copies` bring back the arguments that the call changes in place.
 * @type {(call: Call, outputs: Layout[], copies: string[]) => { type: string, statements: string[] }}
 */
function endingOf({ name, stack, memory, reply }, outputs, copies) {
  const entry = `${STACKS[stack]}.${name}(group)`;
  const made = memory === 'Grown' ? `core.scratch.whileGrowing(() => ${entry})` : entry;
  const together = (part) =>
    outputs.length === 1
      ? outputs[0][part]
      : `{ ${outputs.map((output) => `${output.name}: ${output[part]}`).join(', ')} }`;

  if (copies.length > 0) {
    if (outputs.length > 0) throw new Error(`${name} changes an argument in place, so it may have no outputs.`);
    if (reply === 'nothing') return { type: 'void', statements: [made, ...copies] };
    const statements = [`const status = ${made}`, 'if (status !== 0) return Refusal.fromStatus(status)', ...copies];
    return { type: 'Refusal | undefined', statements: [...statements, 'return undefined'] };
  }
  if (reply === 'nothing') return { type: together('type'), statements: [made, `return ${together('read')}`] };
  if (reply === 'status') {
    const result = `return status === 0 ? ${together('read')} : Refusal.fromStatus(status)`;
    return { type: `${together('type')} | Refusal`, statements: [`const status = ${made}`, result] };
  }
  if (outputs.length > 0) throw new Error(`${name} has outputs, so its reply must be nothing or a status.`);
  return { type: reply, statements: [reply === 'boolean' ? `return ${made} !== 0` : `return ${made}`] };
}

/** @type {(lines: string[]) => string[]} */
const indent = (lines) => lines.map((line) => `  ${line}`);

/** @type {(call: Call) => string} */
function stub(call) {
  const layouts = call.arguments.map((argument) => layoutOf(argument, call));
  const outputs = layouts.filter(({ read }) => read);
  const inputs = layouts.filter(({ read }) => !read);
  const groupType = GROUP_TYPES[call.subject];
  const parameters = [
    'core: Core',
    ...(groupType ? [`group: ${groupType}`] : []),
    ...inputs.map(({ name, type }) => `${name}: ${type}`),
  ];

  const statements = groupType ? [] : ['const group = GroupId.G1'];
  let end = '0';
  for (const { name, size } of layouts) {
    statements.push(`const ${name}At = ${end}`);
    end = `${name}At + ${size}`;
  }
  const ending = endingOf(
    call,
    outputs,
    layouts.flatMap(({ after }) => after ?? []),
  );
  statements.push(
    `core.scratch.reserve(${end})`,
    ...layouts.flatMap(({ before }) => before ?? []),
    ...ending.statements,
  );

  const work = statements.map((statement) => `${statement};`);
  const body = call.memory === 'Left' ? work : ['try {', ...indent(work), '} finally {', '  core.wipe();', '}'];
  return [
    '/**',
    ...call.doc.map((line) => ` * ${line}`),
    ' */',
    `export function ${camelCase(call.name)}(${parameters.join(', ')}): ${ending.type} {`,
    ...indent(body),
    '}',
  ].join('\n');
}

/** @type {(set: CallSet) => string} */
export const callsModule = ({ calls }) => `\
import type { Core } from '../../runtime/core.js';
import * as kinds from '../../runtime/kinds.js';
import { Refusal } from '../../runtime/refusal.js';
import { GroupId, type PointGroupId } from '../numbers.js';

${calls.map(stub).join('\n\n')}
`;
