// The compat imports use the addon if it loads. This keeps it from loading, unless it is among the back ends to test.
import { vi } from 'vitest';
import { BACKENDS } from './index.js';

export const onAddon = BACKENDS.includes('native');

if (!onAddon) {
  const { dlopen } = process;
  vi.spyOn(process, 'dlopen').mockImplementation(function (module, file, ...rest) {
    if (/[\\/]native[\\/][^\\/]+\.node$/.test(file)) throw new Error('this test is of WebAssembly');
    return dlopen.call(this, module, file, ...rest);
  });
}
