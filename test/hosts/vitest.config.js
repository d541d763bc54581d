import { defineConfig } from 'vitest/config';

const project = (name, test) => ({ test: { name, testTimeout: 480_000, ...test } });

export default defineConfig({
  root: import.meta.dirname,
  test: {
    reporters: 'verbose',
    maxWorkers: '100%',
    projects: [
      project('hosts', { include: ['*/host.js'], exclude: ['git/*'], globalSetup: 'support/setup.js' }),
      // Compiles the Rust from nothing.
      project('git', { include: ['git/host.js'], testTimeout: 1_800_000 }),
    ],
  },
});
