import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import react from '@vitejs/plugin-react';
import { toNodeListener } from 'turnwise/testing';
import { build, type Rolldown } from 'vite';
import { buildWidget } from '../scripts/build-widget.js';
import { alias, root } from '../scripts/entries.js';
import { createApi } from './api.ts';
import { createShop, type Service } from './shop.ts';

const HOST = '127.0.0.1';
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const filesOf = (output: (Rolldown.OutputChunk | Rolldown.OutputAsset)[], prefix: string) =>
  output.map((file) => [prefix + file.fileName, file.type === 'chunk' ? file.code : file.source] as const);

/** Bundles the page in memory, since a few files load much faster than hundreds of modules. */
async function bundlePage() {
  const { output } = (await build({
    root: join(root, 'demo'),
    configFile: false,
    logLevel: 'warn',
    plugins: [react()],
    resolve: { alias },
    // React's development build, for its warnings and for Strict Mode.
    define: { 'process.env.NODE_ENV': '"development"' },
    build: { write: false, minify: false, chunkSizeWarningLimit: Infinity },
  })) as Rolldown.RolldownOutput;
  return filesOf(output, '/');
}

/** Serves the demo's page, its simulators, the shop and the script-tag build. Port 0 takes any free port. */
export async function startDemo({ port, service = {} }: { port: number; service?: Service }) {
  const shop = createShop(service);
  const files = new Map([
    ...(await bundlePage()),
    ...filesOf(await buildWidget({ write: false }), '/widget/'),
    ...shop.files,
  ]);
  const api = toNodeListener(createApi());
  const server = createServer((request, response) => {
    const path = (request.url ?? '/').replace(/\?.*/, '').replace(/\/$/, '/index.html');
    if (path.startsWith('/api/')) return api(request, response);
    if (path.startsWith(shop.address)) return shop.chat(request, response);
    if (path === '/shop') return void response.writeHead(302, { location: '/shop/' }).end();
    // A module script on another origin needs this.
    if (path.startsWith('/widget/')) response.setHeader('access-control-allow-origin', '*');
    response.writeHead(files.has(path) ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'text/plain' });
    response.end(files.get(path));
  });
  await once(server.listen(port, HOST), 'listening');
  return { url: `http://${HOST}:${(server.address() as AddressInfo).port}`, shopAgent: shop.agent };
}
