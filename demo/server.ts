import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { toNodeListener } from 'turnwise/testing';
import { createServer as createVite } from 'vite';
import { alias, root } from '../scripts/entries.js';
import { createApi } from './api.ts';

const HOST = '127.0.0.1';

/** Serves the demo's page and its simulators. Port 0 takes any free port. */
export async function startDemo({ port }: { port: number }) {
  const server = createServer();
  const vite = await createVite({
    root: join(root, 'demo'),
    configFile: false,
    cacheDir: join(root, 'node_modules/.vite-demo'),
    logLevel: 'warn',
    plugins: [react()],
    resolve: { alias },
    // No watching: saving a file must not reload the page under a test.
    server: { middlewareMode: true, hmr: { server }, watch: null },
  });
  const api = toNodeListener(createApi());
  server.on('request', (request, response) =>
    request.url?.startsWith('/api/') ? api(request, response) : vite.middlewares(request, response),
  );

  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    await vite.close();
    throw error;
  }

  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    async close() {
      await vite.close();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
