import { defineConfig } from 'electron-vite';

export default defineConfig({
  // One build holds both entries, so the window and the command line share every chunk.
  main: {
    build: {
      target: 'node20',
      externalizeDeps: false,
      rolldownOptions: { input: { electron: 'electron/main.ts', bullpen: 'cli/bullpen.ts' } },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      // A sandboxed preload cannot be an ES module.
      rolldownOptions: { input: { preload: 'electron/preload.ts' }, output: { format: 'cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    build: {
      // The same bundle is served to browsers.
      target: 'es2023',
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
