import { describe, isBytes } from '../input.js';
import { INPUTS_HEADER_SIZE, keyShape, proofShape } from '../protocols/groth16/binary.js';
import { prepareKey, proofHolds, requireSafeKey } from '../protocols/groth16/equation.js';
import { roleOf } from '../protocols/groth16/json.js';
import type { BinaryFormat } from '../protocols/groth16/model.js';
import { curveOfKey, readInputs, readKey, readProof } from '../protocols/groth16/read.js';
import { type Command, choiceFlag, loadCurve, Unusable } from './command.js';
import { Source } from './source.js';

const ROLES = ['key', 'public inputs', 'proof'] as const;

/** Parsed JSON, or with a binary format the bytes that the file holds or spells in hex. */
function contentOf(source: Source, format: BinaryFormat | undefined): unknown {
  if (format) return source.hex() ?? (source.isText ? source.json() : source.bytes);
  if (source.isText) return source.json();
  throw new Unusable(
    'it is not JSON. For a binary file, pass --format gnark or --format arkworks',
    'encoding',
    source.name,
  );
}

/**
 * What to read the public inputs from. Whoever chooses an input can make its bytes look like text, so a file that has
 * the length of `count` binary inputs is taken as binary, and refused if it could be the inputs in JSON too.
 */
function inputsOf(source: Source, content: unknown, format: BinaryFormat | undefined, count: number): unknown {
  const surplus = source.bytes.length - 32 * count;
  const fitsAsBinary = format !== undefined && (surplus === 0 || surplus === INPUTS_HEADER_SIZE[format]);
  if (!fitsAsBinary) return content;
  if (content === undefined || isBytes(content) || (Array.isArray(content) && content.length !== count))
    return source.bytes;
  throw new Unusable(
    'it reads both as JSON and as binary inputs. Add a newline to JSON, or give binary in hex',
    'encoding',
    source.name,
  );
}

/** A file's content, or undefined if it does not parse. That error is reported later, once the order is checked. */
function tentativeContent(source: Source, format: BinaryFormat | undefined): unknown {
  try {
    return contentOf(source, format);
  } catch {
    return undefined;
  }
}

function roleOfContent(content: unknown, format: BinaryFormat | undefined): (typeof ROLES)[number] {
  if (!format || !isBytes(content)) return roleOf(content) ?? 'public inputs';
  if (proofShape(content, format)) return 'proof';
  return keyShape(content, format) ? 'key' : 'public inputs';
}

/** Throws if the three files are the right ones in another order. */
function checkOrder(sources: readonly Source[], contents: readonly unknown[], format: BinaryFormat | undefined): void {
  const roles = contents.map((content) => roleOfContent(content, format));
  const ordered = ROLES.map((role) => sources[roles.indexOf(role)]);
  if (ordered.includes(undefined) || ordered.every((source, i) => source === sources[i])) return;
  const found = sources.map(({ name }, i) => `${name} holds the ${roles[i]}`).join(', ');
  throw new Unusable(`the arguments are in the wrong order: ${found}. The order is KEY PUBLIC PROOF`);
}

export const command: Command = {
  forms: ['KEY PUBLIC PROOF'],
  help: `Verifies a Groth16 proof on BN254 or BLS12-381. The files are JSON from snarkjs, rapidsnark or gnark.

  --format gnark|arkworks  read that library's binary files, raw or in hex
  --allow-unsafe-key       accept a key that lets anyone forge proofs, for tests`,
  options: { format: { type: 'string' }, 'allow-unsafe-key': { type: 'boolean' } },

  async run(operands, flags) {
    const chosen = choiceFlag(flags, 'format', ['snarkjs', 'gnark', 'arkworks'], 'snarkjs');
    const format = chosen === 'snarkjs' ? undefined : chosen;
    const sources = await Source.openAll(operands);
    const contents = sources.map((source) => tentativeContent(source, format));
    checkOrder(sources, contents, format);
    const [keyFile, publicFile, proofFile] = sources as [Source, Source, Source];
    const keyContent = contentOf(keyFile, format);
    const proofContent = contentOf(proofFile, format);

    const curve = await loadCurve(keyFile.blame(() => curveOfKey(keyContent, 'key', format)) ?? 'bn254');
    const key = keyFile.blame(() => readKey(curve, keyContent, 'key', format));
    if (flags['allow-unsafe-key'] !== true) keyFile.blame(() => requireSafeKey(key, 'key', 'pass --allow-unsafe-key'));
    const inputCount = key.ic.length - 1;
    const inputsContent = inputsOf(publicFile, contents[1], format, inputCount) ?? contentOf(publicFile, format);
    const proof = proofFile.blame(() => readProof(curve, proofContent, 'proof', format));
    const inputs = publicFile.blame(() => readInputs(curve, inputsContent, 'inputs', format, key));
    const valid = proofHolds(curve, prepareKey(key), proof, inputs);

    const isNamed = describe(inputsContent) === 'an object';
    const lines = [`Groth16 proof on ${curve.name} with ${inputCount} public input${inputCount === 1 ? '' : 's'}`];
    if (!valid && isNamed)
      lines.push(`The values in ${publicFile.name} count in the file's order, whatever their names`);
    return { valid, lines, details: { curve: curve.name, inputCount } };
  },
};
