// Reads a visitor's files, and tells which is which.
import type { Role } from './verdict';

const LIMIT_MB = 5;

/** By patterns and not by parsing, so that a damaged file still finds its place, and its fault is told there. */
const SIGNS: readonly (readonly [Role, RegExp])[] = [
  ['key', /"(vk_alpha_1|nPublic|IC)"\s*:/],
  ['proof', /"(pi_a|protocol)"\s*:/],
  ['chain', /"public_key"\s*:/],
  ['beacon', /"(round|signature)"\s*:/],
  ['inputs', /^\s*(\[|null\b)/],
];

export const roleOf = (text: string): Role | undefined => SIGNS.find(([, sign]) => sign.test(text))?.[0];

/** Unlike `file.text()`, a FileReader follows the byte order mark of UTF-16, which PowerShell writes. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > LIMIT_MB * 1e6) throw new Error(`it is over ${LIMIT_MB} MB, far more than a verifier needs.`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error('it could not be read. Is it a folder?'));
    reader.readAsText(file);
  });
}
