import { defineConfig } from 'vite';
import { licences } from './licences.mjs';

const { collect, emit } = licences();

export default defineConfig({
  // Relative addresses, so that the page works under any path.
  base: './',
  build: { outDir: '../../build/web', emptyOutDir: true, chunkSizeWarningLimit: 2000 },
  plugins: [collect, emit],
  // As modules, workers can load each peer only when it is wanted.
  worker: { format: 'es', plugins: () => [collect] },
  // Found late, a worker's dependency would make the development server reload the page during a run.
  optimizeDeps: { entries: ['index.html', 'worker.mjs'] },
});
