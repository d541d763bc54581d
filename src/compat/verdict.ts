/** Which errors a verifier of another package's interface answers with `false`. */
import { OptateError } from '../errors.js';
import { isBadData } from '../protocols/arguments.js';

/** Whether the error is about bad data or a wrong type. Any other, such as `limit`, says nothing of validity. */
export function meansInvalid(error: unknown): error is OptateError {
  return error instanceof OptateError && (isBadData(error) || error.code === 'argument');
}
