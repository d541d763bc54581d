/**
 * Imports a module that no browser can run. A bundler cannot follow the path, so it leaves the module out.
 * @type {(path: string) => Promise<any>} The path is from this folder.
 */
export const importInNode = (path) => import(/* @vite-ignore */ path);
