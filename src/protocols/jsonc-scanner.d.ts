/**
 * The scanner of jsonc-parser, which is one file with no imports. The package's entry point would add a formatter that
 * fills tables when it is loaded. This path is not a documented one, so package.json pins the version.
 */
declare module 'jsonc-parser/lib/esm/impl/scanner.js' {
  export { createScanner } from 'jsonc-parser';
}
