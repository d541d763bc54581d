/** The fields of drand's JSON. */

import { stringArgument } from '../../input.js';
import { fieldsArgument, integerArgument } from '../arguments.js';
import { readJson } from '../document.js';
import { readText } from '../text.js';

/** A copy of these fields of an object, or of the JSON text of one. */
export function documentFields<K extends string>(
  value: unknown,
  what: string,
  fields: readonly K[],
  expected: string,
): Readonly<Record<K, unknown>> {
  const json = typeof value === 'string' ? readJson(readText(stringArgument(value, what)), what) : value;
  return fieldsArgument(json, what, fields, expected);
}

/** An integer, which may be in a string: the JSON of protocol buffers writes those of 64 bits so. */
export function integerField(value: unknown, what: string, least: number, most?: number): number {
  const isDigits = typeof value === 'string' && /^\d{1,20}$/.test(value);
  return integerArgument(isDigits ? Number(value) : value, what, least, most);
}
