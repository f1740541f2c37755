import { join } from 'node:path';
import { createServer } from 'vite';
import { alias, root } from './entries.js';
import { fail } from './run.js';

const port = Number(process.env.PORT || 5173);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  fail(`PORT must be a whole number from 0 to 65535, not "${process.env.PORT}".`);
}

// This Vite only loads TypeScript and listens on nothing. It stays open for the demo's later imports.
const loader = await createServer({
  root,
  configFile: false,
  appType: 'custom',
  cacheDir: 'node_modules/.vite-loader',
  resolve: { alias },
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, hmr: false, ws: false, watch: null },
});

const { startDemo } = await loader.environments.ssr.runner.import(join(root, 'demo/server.ts'));

try {
  const { TRAVILA_API_KEY, TRAVILA_BASE_URL } = process.env;
  const service = { apiKey: TRAVILA_API_KEY?.trim(), baseUrl: TRAVILA_BASE_URL || undefined };
  const { url, shopAgent } = await startDemo({ port, service });
  console.log(`Turnwise demo: ${url}\nShop with the widget: ${url}/shop/ (${shopAgent})`);
} catch (error) {
  if (error.code !== 'EADDRINUSE' && !/already in use/.test(error.message)) throw error;
  fail(`Port ${port} is taken. Stop what is using it, or choose another: PORT=${port + 1} npm start`);
}
