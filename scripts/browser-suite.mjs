// Runs the tests of a back end in a browser: `chromium`, on `wide`, which no version of Node runs; or `webkit`, on `simd128`.
import { browserVersion } from './browser.mjs';
import { buildPackage } from './package.mjs';
import { main } from './shell.mjs';
import { forBrowsers, runSuite, testFiles } from './suite.mjs';

main(async () => {
  const [browser] = process.argv.slice(2);
  await buildPackage();
  await runSuite(browser, forBrowsers(testFiles(['curve', 'protocols', 'assurance'])), {
    args: ['--config', 'vitest.browser.config.mjs'],
    env: { ...process.env, OPTATE_SUITE_BROWSER: browser },
    settings: [browserVersion(browser)],
  });
});
