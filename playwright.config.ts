import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.js';

// Not the demo's usual port, so that the tests can run beside `npm start`.
const port = process.env.E2E_PORT ?? '5273';
const baseURL = `http://127.0.0.1:${port}`;

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { baseURL, trace: 'retain-on-failure', launchOptions: { executablePath: findChromium() } },
  webServer: { command: 'node scripts/start.js', url: baseURL, env: { PORT: port } },
});
