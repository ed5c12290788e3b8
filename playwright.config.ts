import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: ['e2e', 'install'].map((name) => ({ name, testDir: `tests/${name}` })),
  testMatch: '*.e2e.ts',
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
});
