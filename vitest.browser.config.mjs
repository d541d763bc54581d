// The suites that test a back end, in the browser that OPTATE_SUITE_BROWSER names. scripts/browser-suite.mjs runs them.
import { createReadStream, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { findBrowser, visit, WIDE_FLAG } from './scripts/browser.mjs';
import { vectors } from './scripts/inputs.mjs';

function serveVectors({ middlewares }) {
  middlewares.use('/vectors', ({ url }, response) => {
    const file = join(vectors, join('/', url));
    if (existsSync(file)) createReadStream(file).pipe(response);
    else response.writeHead(404).end();
  });
}

/** Playwright drives only its own build of WebKit. The tests need no driver, so this just opens their page. */
function openInWebKit() {
  let finish;
  let visiting;
  return {
    name: 'webkit',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_, url) {
      visiting = visit('webkit', url, new Promise((resolve) => (finish = resolve)));
    },
    async close() {
      finish?.();
      await visiting;
    },
  };
}

const BROWSERS = {
  chromium: {
    backend: 'wide',
    provider: playwright({ launchOptions: { executablePath: findBrowser('chromium'), args: [WIDE_FLAG] } }),
  },
  webkit: { backend: 'simd128', provider: defineBrowserProvider({ name: 'webkit', providerFactory: openInWebKit }) },
};

const browser = process.env.OPTATE_SUITE_BROWSER;
const { backend, provider } = BROWSERS[browser];
const { CI = '', OPTATE_SEED = '1', OPTATE_FUZZ_SCALE = '1' } = process.env;
const env = { CI, OPTATE_BACKENDS: backend, OPTATE_VECTORS: '', OPTATE_SEED, OPTATE_FUZZ_SCALE };

export default defineConfig({
  plugins: [{ name: 'vectors', configureServer: serveVectors }],
  define: Object.fromEntries(Object.entries(env).map(([name, value]) => [`process.env.${name}`, `'${value}'`])),
  resolve: {
    alias: [
      { find: /^(node:(fs|path|vm)|@chainsafe\/blst)$/, replacement: resolve('test/support/node-in-browser.js') },
    ],
  },
  test: {
    include: ['test/{curve,protocols,assurance}/**/*.test.js'],
    // A test that needs Node goes in a folder of that name.
    exclude: ['**/node/**'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    browser: { enabled: true, headless: true, screenshotFailures: false, instances: [{ browser }], provider },
  },
});
