import { join } from 'node:path';
import { test } from 'vitest';
import { BUNDLED_NODE, EDGE, expectRight, WEB } from '../support/report.js';
import { currentNode, project, run, start, versioned } from '../support/tools.js';
import { visit } from '../support/web.js';

const next = join(project, 'node_modules/next/dist/bin/next');

// Next.js runs an edge route in its own Node. In CI this one is Node 20, which cannot compile the `relaxed` binary.
test.each([
  ['turbopack', process.execPath],
  ['webpack', currentNode],
])(`${versioned('next')} with %s: client, server and edge`, async (bundler, node) => {
  await run('next', node, next, 'build', `--${bundler}`);
  const address = await start('next', node, next, 'start', '--hostname', '127.0.0.1');
  expectRight(await visit('chromium', `${address}/client`), WEB);
  const html = await (await fetch(`${address}/server`)).text();
  expectRight(JSON.parse(decodeURIComponent(html.match(/<output>(.*?)<\/output>/)[1])), BUNDLED_NODE);
  expectRight(await (await fetch(`${address}/edge`)).json(), EDGE);
});
