// Rust's names, as TypeScript spells them.

/** @type {(name: string) => string} */
export const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/**
 * The public name of an enum's variant: `NotOnCurve` is `not-on-curve`.
 * @type {(variant: string) => string}
 */
export const kebabCase = (variant) => variant.replace(/(?!^)[A-Z]/g, '-$&').toLowerCase();

/**
 * The public names of variants, as string literals.
 * @type {(variants: string[]) => string[]}
 */
export const literals = (variants) => variants.map((variant) => `'${kebabCase(variant)}'`);
