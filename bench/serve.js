import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { runnerImport } from 'vite';
import { root } from '../scripts/entries.js';
import { stateOf, threadOf } from './thread.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const DATA = { thread: threadOf, state: stateOf };

/** The real server handler, in front of a service that holds one thread. */
async function createService() {
  const { module: server } = await runnerImport(join(root, 'src/server/index.ts'), { configFile: false });
  let state;
  const handler = server.createChatHandler({
    apiKey: 'sk_bench',
    authenticate: () => 'reader',
    fetch: async () => new Response(state),
  });
  return {
    answer: server.toNodeHandler(handler),
    growTo(size) {
      state = JSON.stringify(stateOf(size));
    },
  };
}

/** Serves the builds and the threads on loopback. */
export async function serve(builds) {
  const service = await createService();
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const [, name, ...path] = pathname.split('/');
    if (name === 'api') return service.answer(request, response);
    if (name === 'grow') {
      service.growTo(Number(searchParams.get('size')));
      return response.end();
    }
    const body = Object.hasOwn(DATA, name)
      ? JSON.stringify(DATA[name](Number(searchParams.get('size'))))
      : builds.get(name)?.files.get(path.join('/'));
    response.writeHead(body === undefined ? 404 : 200, {
      'Content-Type': TYPES[extname(pathname)] ?? 'application/json',
      // A page that wants anything from outside is refused, and fails the run.
      'Content-Security-Policy': "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:",
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}
