// Reads a visitor's files, and tells which is which.
import type { Role } from './verdict';

const LIMIT_MB = 5;

type Signs = readonly (readonly [Role, RegExp])[];

/** By patterns and not by parsing, so that a damaged file still finds its place, and its fault is told there. */
const FIELDS: Signs = [
  ['key', /"(vk_alpha_1|vk_alfa_1|nPublic|IC|gamma_abc|Alpha)"\s*:/],
  ['proof', /"(pi_a|proof|points|Ar)"\s*:/],
  ['chain', /"public_key"\s*:/],
  ['beacon', /"(round|signature)"\s*:/],
];

const NAMES: Signs = [
  ['key', /(?<!z)key|^vk/i],
  ['inputs', /public|inputs/i],
  ['proof', /proof/i],
  ['chain', /info|chain/i],
  ['beacon', /beacon|round|latest/i],
];

/** These fit more than one kind of file, so a name counts for more. */
const SHAPES: Signs = [
  ['inputs', /^\s*(\[|null\b)/],
  ['proof', /"protocol"\s*:/],
];

const roleBy = (signs: Signs, text: string): Role | undefined => signs.find(([, sign]) => sign.test(text))?.[0];

/** A circuit's inputs can have any fields, so only the file's name tells. */
const isSignals = (name: string, text: string): boolean => /^(input|signals)\b/i.test(name) && /^\s*\{/.test(text);

/** A proving key or a circuit, by its first bytes and failing that by its name. They are too long to read here. */
export async function binaryKindOf(file: File): Promise<'key' | 'circuit' | undefined> {
  const start = await file
    .slice(0, 4)
    .text()
    .catch(() => '');
  if (start === 'zkey') return 'key';
  if (start === '\0asm' || /\.wasm$/i.test(file.name)) return 'circuit';
  return /\.zkey$/i.test(file.name) ? 'key' : undefined;
}

/** A file, and the place that it asks for. */
export interface Candidate {
  readonly name: string;
  /** Empty if the file cannot be used. */
  readonly text: string;
  /** Why it cannot be used. */
  readonly fault?: string;
  readonly role?: Role;
  /** Of several files for one place, that of the highest rank gets it. */
  readonly rank: number;
}

/** Unlike `file.text()`, a FileReader follows the byte order mark of UTF-16, which PowerShell writes. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > LIMIT_MB * 1e6) throw new Error(`it is over ${LIMIT_MB} MB, far more than a verifier needs.`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error('it could not be read. Is it a folder?'));
    reader.readAsText(file);
  });
}

export async function examine(file: File): Promise<Candidate> {
  const { name } = file;
  const named = roleBy(NAMES, name);
  try {
    const text = await readText(file);
    if (text.trim() === '') throw new Error('it is empty.');
    const role = isSignals(name, text) ? 'signals' : (roleBy(FIELDS, text) ?? named ?? roleBy(SHAPES, text));
    const isJson = /^\s*([[{]|null\b)/.test(text);
    const isWhole = /([\]}]|null)[\s\0]*$/.test(text.slice(-1000));
    return { name, text, role, rank: 1 + (isJson ? 4 : 0) + (role === named ? 2 : 0) + (isWhole ? 1 : 0) };
  } catch (error) {
    return { name, text: '', fault: (error as Error).message, role: named, rank: 0 };
  }
}
