import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/real/*.real.ts'],
    setupFiles: ['tests/support/setup.ts'],
    reporters: ['verbose'],
    fileParallelism: false,
    testTimeout: 180_000,
  },
});
