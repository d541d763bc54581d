// Serves files, and opens pages.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { runInBrowser } from '../../../scripts/browser.mjs';

const TYPES = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript' };

/** Serves a folder as it is until the test ends, and returns its address. */
export async function serve(folder, headers = {}) {
  const server = createServer(({ url }, response) =>
    readFile(join(folder, join('/', url))).then(
      (body) => response.writeHead(200, { 'content-type': TYPES[extname(url)] ?? 'text/plain', ...headers }).end(body),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** What the page at this address posts to its parent. */
export const visit = (browser, address) => runInBrowser(browser, join(import.meta.dirname, 'frame.js'), address);
