import { defineConfig } from 'vite';

// Relative addresses let the built page work under any path. The size limit allows for two curves' WebAssembly.
export default defineConfig({ base: './', build: { chunkSizeWarningLimit: 1200 } });
