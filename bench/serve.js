import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { stateOf, threadOf } from './thread.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const DATA = { thread: threadOf, state: stateOf };

/** Serves the builds and the threads on loopback. */
export async function serve(builds) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const [, name, ...path] = pathname.split('/');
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
