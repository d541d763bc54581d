/** The most that the public API takes. `docs/limits.md` lists these, with the few that belong to one protocol. */

/** Items in a list of scalars, points or pairs, for which a call makes no new values. */
export const MAX_LIST = 2 ** 24;

/** Items in any other list. */
export const MAX_BATCH = 2 ** 20;

/** Bytes in a message, or in another byte string of no fixed length. */
export const MAX_BYTES = 2 ** 30;

/** Characters in a string, and bytes in a file or in a precompile's input. */
export const MAX_TEXT = 2 ** 26;

/** Values in a JSON document, at all its levels. */
export const MAX_VALUES = 2 ** 20;
