// What the tests use of Node's modules, for a browser. Files come from vitest's server.
import { Buffer } from 'buffer/';

globalThis.Buffer = Buffer;

function request(method, path) {
  const xhr = new XMLHttpRequest();
  xhr.open(method, `/vectors${path}`, false);
  xhr.overrideMimeType('text/plain; charset=x-user-defined');
  xhr.send();
  return xhr;
}

export const existsSync = (path) => request('HEAD', path).status === 200;
export function readFileSync(path) {
  const { status, responseText } = request('GET', path);
  if (status !== 200) throw new Error(`There is no ${path} among the vectors`);
  return Buffer.from(responseText, 'latin1');
}
export const join = (...parts) => parts.join('/');
export const resolve = () => '';
export const runInNewContext = (name) =>
  document.body.appendChild(document.createElement('iframe')).contentWindow[name];

/** Stands for a native package, whose tests are then skipped. */
export default undefined;
