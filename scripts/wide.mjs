// Runs the tests of a back end on `wide`, in Chromium. No version of Node runs it.
import { findBrowser } from './browser.mjs';
import { buildPackage } from './package.mjs';
import { main, output } from './shell.mjs';
import { forBrowsers, runSuite, testFiles } from './suite.mjs';

main(async () => {
  await buildPackage();
  const chromium = findBrowser('chromium');
  await runSuite('wide', forBrowsers(testFiles(['curve', 'protocols', 'assurance'])), {
    args: ['--config', 'vitest.wide.config.mjs'],
    settings: [chromium && output(chromium, ['--version'])],
  });
});
