// Runs a module in a headless Chromium or Firefox, or in WebKitGTK on a virtual display, with no driver: the page reports back over HTTP.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { build } from 'esbuild';
import { output, root } from './shell.mjs';

const NAMES = {
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  firefox: ['firefox', 'firefox-esr'],
  webkit: ['MiniBrowser'],
};

/** Debian and Ubuntu keep WebKit's browser off PATH. */
const MORE_FOLDERS = ['x86_64', 'aarch64'].map((cpu) => `/usr/lib/${cpu}-linux-gnu/webkit2gtk-4.1`);

/** @typedef {keyof typeof NAMES} Browser */

/** Turns on the `wide` back end. */
export const WIDE_FLAG = '--js-flags=--wasm-wide-arithmetic';

/**
 * The browser's program, from OPTATE_CHROMIUM, OPTATE_FIREFOX or OPTATE_WEBKIT, or else from PATH.
 * @type {(browser: Browser) => string | undefined}
 */
export function findBrowser(browser) {
  const folders = [...process.env.PATH.split(delimiter), ...MORE_FOLDERS];
  const candidates = NAMES[browser].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[`OPTATE_${browser.toUpperCase()}`] ?? candidates.find(existsSync);
}

/**
 * The command that starts a browser. WebKit has no headless mode, and needs a display even to print its version.
 * @type {(browser: Browser, program: string) => string[]}
 */
const commandOf = (browser, program) => (browser === 'webkit' ? ['xvfb-run', '--auto-servernum', program] : [program]);

/** @type {(browser: Browser) => string | undefined} */
export function browserVersion(browser) {
  const program = findBrowser(browser);
  if (!program) return undefined;
  const [command, ...args] = commandOf(browser, program);
  return output(command, [...args, '--version']);
}

/** @type {(browser: Browser, profile: string) => string[]} */
function flags(browser, profile) {
  if (browser === 'webkit') return [];
  if (browser === 'firefox') return ['--headless', '--no-remote', '--profile', profile];
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((name) => `--disable-${name}`);
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return ['--headless', '--no-first-run', `--user-data-dir=${profile}`, WIDE_FLAG, ...quiet, ...sandbox];
}

/**
 * Empties the modules that only code for Node uses.
 * @type {import('esbuild').Plugin}
 */
const withoutNode = {
  name: 'without-node',
  setup({ onResolve, onLoad }) {
    const filter = /^(node:.*|crypto|fs|path|perf_hooks)$/;
    onResolve({ filter }, ({ path }) => ({ path, namespace: 'empty' }));
    onLoad({ filter, namespace: 'empty' }, () => ({ contents: 'module.exports = {};' }));
  },
};

/** @type {(file: string, argument: unknown) => Promise<string>} */
async function bundle(file, argument) {
  const contents = `const report = (kind, value) => fetch(kind, { method: 'POST', body: JSON.stringify(value ?? null) });
    report('/start');
    console.error = (text) => report('/log', String(text));
    import(${JSON.stringify(file)}).then((module) => module.default(${JSON.stringify(argument)}))
      .then((value) => report('/result', value), (error) => report('/failure', error + '\\n' + error.stack));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: 'esm',
    plugins: [withoutNode],
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Keeps a page open in a new profile until `result` settles.
 * @type {<T>(browser: Browser, url: string, result: Promise<T>) => Promise<T>}
 */
export async function visit(browser, url, result) {
  const program = findBrowser(browser);
  if (!program) throw new Error(`${browser} is not on PATH: install it, or set OPTATE_${browser.toUpperCase()}.`);
  const profile = mkdtempSync(join(tmpdir(), 'optate-'));
  const [command, ...args] = [...commandOf(browser, program), ...flags(browser, profile), url];
  // WebKit takes its profile from these variables. It runs under a script, so it is stopped with its group of processes.
  const isWebKit = browser === 'webkit';
  const env = { ...process.env, ...(isWebKit && { XDG_CACHE_HOME: profile, XDG_DATA_HOME: profile, TMPDIR: profile }) };
  const child = spawn(command, args, { stdio: 'ignore', env, detached: isWebKit });
  const exited = once(child, 'exit');
  try {
    const early = exited.then(() => Promise.reject(new Error(`${browser} exited before the page reported.`)));
    return await Promise.race([result, early]);
  } finally {
    if (isWebKit && child.pid && child.exitCode === null) process.kill(-child.pid);
    else child.kill();
    await exited;
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

/**
 * What a module's default export returns in a browser.
 * @param {Browser} browser
 * @param {string} file
 * @param {unknown} argument
 * @param {object} [options]
 * @param {Record<string, string>} [options.headers] Of the page.
 * @param {(name: string) => Promise<Uint8Array | string>} [options.files] Answers the page's requests for /files/NAME.
 * @returns {Promise<any>}
 */
export async function runInBrowser(browser, file, argument, { headers = {}, files } = {}) {
  const pages = {
    '/': ['text/html', '<!doctype html><meta charset="utf-8"><script type="module" src="main.js"></script>'],
    '/main.js': ['text/javascript', await bundle(file, argument)],
  };
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') server.emit(request.url, await json(request));
    const name = request.url.match(/^\/files\/(.+)/)?.[1];
    const contents = await (name && files?.(name).catch((error) => void server.emit('/failure', error.stack)));
    const [type, body] = pages[request.url] ?? ['text/plain', contents ?? ''];
    response.writeHead(200, { 'content-type': type, ...headers }).end(body);
  });
  await once(server.on('/log', console.error).listen(0, '127.0.0.1'), 'listening');

  try {
    const result = new Promise((resolve, reject) => {
      server.on('/result', resolve).on('/failure', (text) => reject(new Error(`In ${browser}: ${text}`)));
      const silence = setTimeout(() => reject(new Error(`${browser} did not run the page.`)), 60_000).unref();
      server.on('/start', () => clearTimeout(silence));
    });
    return await visit(browser, `http://127.0.0.1:${server.address().port}/`, result);
  } finally {
    server.close().closeAllConnections();
  }
}
