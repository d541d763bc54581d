import { describe, test } from 'vitest';
import { expectRight, WEB } from '../support/report.js';
import { project } from '../support/tools.js';
import { serve, visit } from '../support/web.js';

describe.each(['chromium', 'firefox', 'webkit'])('%s, with no bundler', (browser) => {
  test.each(['script', 'import-map', 'worker'])('%s', async (page) => {
    expectRight(await visit(browser, `${await serve(project)}/page/${page}.html`), WEB);
  });
});
