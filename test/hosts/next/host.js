import { test } from 'vitest';
import { BUNDLED_NODE, EDGE, expectRight, WEB } from '../support/report.js';
import { run, start, versioned } from '../support/tools.js';
import { visit } from '../support/web.js';

test.each(['turbopack', 'webpack'])(`${versioned('next')} with %s: client, server and edge`, async (bundler) => {
  await run('next', 'next', 'build', `--${bundler}`);
  const address = await start('next', 'next', 'start', '--hostname', '127.0.0.1');
  expectRight(await visit('chromium', `${address}/client`), WEB);
  const html = await (await fetch(`${address}/server`)).text();
  expectRight(JSON.parse(decodeURIComponent(html.match(/<output>(.*?)<\/output>/)[1])), BUNDLED_NODE);
  expectRight(await (await fetch(`${address}/edge`)).json(), EDGE);
});
