// rust/pbc's own tests cannot derive a setting from a parameter file, so they read these. `-u` writes them again.
import { expect, test } from 'vitest';
import { PARAMETERS } from '../../bench/suites/pbc-parameters.mjs';
import { settingBytes } from '../../src/pbc/engine.ts';
import { ParameterFile } from '../../src/pbc/file.ts';
import { settingOf } from '../../src/pbc/setting.ts';
import { hex } from '../support/index.js';

test('the settings of the Rust tests are those that the package derives', async () => {
  const settings = Object.entries(PARAMETERS).map(([name, text]) => [
    name,
    hex(settingBytes(settingOf(new ParameterFile(text)))),
  ]);
  await expect(`${JSON.stringify(Object.fromEntries(settings), null, 2)}\n`).toMatchFileSnapshot(
    '../support/pbc-settings.json',
  );
});
