// Builds a Vite site, serves it as the plainest host would, and opens it in Chromium.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { findBrowser } from '../../scripts/browser.mjs';
import { root } from '../../scripts/shell.mjs';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const PREFIX = '/some/folder/';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Whether to skip a browser's tests, which is never so in CI. */
export function lacks(browser) {
  const isMissing = !findBrowser(browser) && !process.env.CI;
  if (isMissing) console.warn(`Skipping: ${browser} is not on PATH.`);
  return isMissing;
}

export function buildSite(source, outDir) {
  const args = [join(root, 'node_modules/vite/bin/vite.js'), 'build', source, '--outDir', outDir, '--emptyOutDir'];
  execFileSync(process.execPath, args, { env: { ...process.env, NODE_ENV: 'production' }, stdio: 'pipe' });
}

/** Under a sub-path, with no special headers. `alter(file, contents, search)` may change a file, or give null for a 404. */
export async function serve(folder, alter = (_, contents) => contents) {
  const [requests, posted] = [[], {}];
  const post = new Promise((resolve) => Object.assign(posted, { resolve }));
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') posted.resolve(await text(request));
    const { pathname, search } = new URL(request.url, 'http://localhost');
    const file = pathname.slice(PREFIX.length) || 'index.html';
    requests.push(file);
    const exists = pathname.startsWith(PREFIX) && existsSync(join(folder, file));
    const body = exists ? alter(file, readFileSync(join(folder, file), 'utf8'), search) : null;
    response.writeHead(body === null ? 404 : 200, { 'content-type': TYPES[extname(file)] ?? 'text/plain' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  return { url, requests, post, close: () => server.close().closeAllConnections() };
}

/**
 * Gives a function that serves a site and opens it, until the test ends. The test fails on an uncaught error, a dialog
 * or a request to any other server.
 */
export function chromiumPages(folder) {
  const launch = (args) => chromium.launch({ executablePath: findBrowser('chromium'), args });
  let shared;
  beforeAll(async () => {
    shared = await launch();
  });
  afterAll(() => shared.close());

  return async (path = '', { context, flags, alter } = {}) => {
    const [server, browser, faults] = [await serve(folder(), alter), flags ? await launch(flags) : shared, []];
    const page = await browser.newPage(context);
    onTestFinished(async () => {
      await (flags ? browser : page).close();
      server.close();
      expect(faults).toEqual([]);
    });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on('request', (request) => request.url().includes(new URL(server.url).origin) || faults.push(request.url()));
    page.setDefaultTimeout(90_000);
    await page.goto(server.url + path);
    return Object.assign(page, { requests: server.requests });
  };
}

/** Presses Tab until the element has the focus. */
export async function tabTo(page, locator) {
  for (let presses = 0; presses < 100; presses++) {
    if (await locator.evaluate((node) => node === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab does not reach ${locator}`);
}

/** By how many pixels the page is wider than a phone. */
export const overflow = async (page) =>
  (await page.evaluate(() => document.documentElement.scrollWidth)) - PHONE.viewport.width;
