import { toNodeListener } from 'turnwise/testing';
import { buildWidget } from '../scripts/build-widget.js';
import { createApi } from './api.ts';
import { bundlePage, filesOf, listen, pathOf, sendFile } from './static-files.ts';
import { createShop, type Service } from './shop.ts';

/** Serves the demo's page, its simulators, the shop and the script-tag build. Port 0 takes any free port. */
export async function startDemo({ port, service = {} }: { port: number; service?: Service }) {
  const shop = createShop(service);
  const files = new Map([
    ...(await bundlePage('index.html')),
    ...filesOf(await buildWidget({ write: false }), '/widget/'),
    ...shop.files,
  ]);
  const api = toNodeListener(createApi());
  const url = await listen(port, (request, response) => {
    const path = pathOf(request);
    if (path.startsWith('/api/')) return api(request, response);
    if (path.startsWith(shop.address)) return shop.chat(request, response);
    if (path === '/shop') return void response.writeHead(302, { location: '/shop/' }).end();
    // A module script on another origin needs this.
    if (path.startsWith('/widget/')) response.setHeader('access-control-allow-origin', '*');
    sendFile(response, files, path);
  });
  return { url, shopAgent: shop.agent };
}
