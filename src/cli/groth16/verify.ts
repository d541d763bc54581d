import { describe } from '../../input.js';
import { looksLikeJson, readText } from '../../protocols/text.js';
import type { Command, Outcome } from '../command.js';
import type { Source } from '../source.js';
import { type Item, isFolder, itemsIn, itemsInFolder, problemsOf, problemWith, reasonFor } from './batch.js';
import { type Documents, documentsOf, type LoadedKey, loadKey, OPTIONS, OPTIONS_HELP, verifyOne } from './files.js';
import { openFiles } from './key-file.js';

function describeKey({ curve, verifier: { inputCount } }: LoadedKey): string {
  return `on ${curve.name} with ${inputCount} public input${inputCount === 1 ? '' : 's'}`;
}

/** For a list of one `item`, the details have the fields that a script gets for a list of any length. */
function outcomeOfOne(key: LoadedKey, documents: Documents, item?: Item): Outcome {
  const { statement, valid } = verifyOne(key, documents);
  const lines = [`Groth16 proof ${describeKey(key)}`];
  if (statement.isContradicted) lines.push(`It is not valid, since ${reasonFor(statement)}`);
  if (!valid && describe(documents.inputs) === 'an object')
    lines.push(`The values in ${documents.publicFile?.name} count in the file's order, whatever their names`);
  const details = { curve: key.curve.name, inputCount: key.verifier.inputCount };
  if (!item) return { valid, lines, details };
  const problems = valid ? [] : [problemWith(item, 0, reasonFor(statement))];
  return { valid, lines, details: { ...details, count: 1, problems, ignored: [] } };
}

function outcomeOfMany(key: LoadedKey, items: readonly Item[], ignored: readonly string[] = []): Outcome {
  const problems = problemsOf(key, items);
  const count = items.length;
  const lines = [
    ...ignored.map((path) => `${path}: ignored, since it is not a proof in JSON`),
    ...problems.map(({ message }) => message),
    `${count - problems.length} of ${count} Groth16 proofs ${describeKey(key)} verify`,
  ];
  const details = { curve: key.curve.name, inputCount: key.verifier.inputCount, count, problems, ignored };
  return { valid: problems.length === 0, lines, details };
}

export const command: Command = {
  forms: ['KEY PUBLIC PROOF', 'KEY PROOFS'],
  help: `Verifies Groth16 proofs on BN254 or BLS12-381. The files are JSON from snarkjs, rapidsnark, gnark, ZoKrates or
Semaphore, and KEY may be a .zkey. PROOFS is a file of {proof, publicSignals} objects: one, an array, or several
one after another. It may also be a folder of such files, or of pairs such as proof_1.json and public_1.json.

${OPTIONS_HELP}`,
  options: OPTIONS,

  async run(operands, flags) {
    const folder = operands.length === 2 && isFolder(operands[1] as string) ? operands[1] : undefined;
    const sources = await openFiles(folder === undefined ? operands : operands.slice(0, 1), flags);
    const key = await loadKey(sources, flags);
    if (folder !== undefined) {
      const { items, ignored } = await itemsInFolder(key, folder);
      return outcomeOfMany(key, items, ignored);
    }
    const [, second, third] = sources as [Source, Source, Source?];
    if (third) return outcomeOfOne(key, documentsOf(key, third, second));
    const isBinary = !looksLikeJson(readText(second.bytes)) || (key.format !== undefined && !second.isText);
    if (isBinary) return outcomeOfOne(key, documentsOf(key, second));

    const items = itemsIn(second);
    if (items.length > 1) return outcomeOfMany(key, items);
    const [item] = items as [Item];
    return outcomeOfOne(key, { ...item, proofFile: second }, item);
  },
};
