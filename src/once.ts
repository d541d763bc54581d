/** A function that computes its result at the first call that succeeds, and gives the same one from then on. */
export function once<Arguments extends unknown[], T extends object>(
  compute: (...args: Arguments) => T,
): (...args: Arguments) => T {
  let result: T | undefined;
  return (...args) => {
    result ??= compute(...args);
    return result;
  };
}
