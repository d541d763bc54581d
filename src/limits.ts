/** The most that the public API takes. `docs/limits.md` lists these, with the few that belong to one protocol. */

/** The most items in a list of scalars, points or pairs, as for `msm` or in a vector, where the call makes no object for each. */
export const MAX_LIST = 2 ** 24;

/** The most items in a list to which {@link MAX_LIST} does not apply, such as a batch of signatures. */
export const MAX_BATCH = 2 ** 20;

/** The most bytes in a message, or in another byte string of no fixed length. */
export const MAX_BYTES = 2 ** 30;

/** The most characters in a string, and the most bytes in a file or in a precompile's input. */
export const MAX_TEXT = 2 ** 26;

/** The most values in a JSON document, counting all its levels. */
export const MAX_VALUES = 2 ** 20;
