import type { ChatHandler } from '../travila/options.ts';

// Structural types keep Node's out of an entry that other runtimes also load.
interface NodeRequest extends AsyncIterable<Uint8Array> {
  method?: string | undefined;
  url?: string | undefined;
  headers: Record<string, string | string[] | undefined>;
  readableEnded: boolean;
  socket: object;
  /** Express sets these. */
  originalUrl?: string;
  body?: unknown;
}

interface NodeResponse {
  statusCode: number;
  appendHeader(name: string, value: string): unknown;
  end(body: Uint8Array): unknown;
  destroy(): unknown;
}

const sources = new WeakMap<Request, NodeRequest>();

/** Gives the request that `toNodeHandler` was called with, for what middleware has put on it, such as a session. */
export const nodeRequestOf = (request: Request): unknown => sources.get(request);

function bodyOf({ readableEnded, body }: NodeRequest, chunks: AsyncIterator<Uint8Array, unknown>) {
  // A parser such as `express.json()` has been there first.
  if (readableEnded)
    return typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
  // Read only on demand, so that the handler's cap is also a cap on memory.
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const chunk = await chunks.next();
        if (chunk.done) controller.close();
        else controller.enqueue(chunk.value);
      },
    },
    { highWaterMark: 0 },
  );
}

function toRequest(incoming: NodeRequest, chunks: AsyncIterator<Uint8Array, unknown>): Request | undefined {
  const { method = 'GET', url = '/', originalUrl = url, socket } = incoming;
  try {
    const headers = new Headers();
    for (const [name, values = []] of Object.entries(incoming.headers)) {
      // HTTP/2 lists its pseudo-headers among the others.
      if (!name.startsWith(':')) for (const value of [values].flat()) headers.append(name, value);
    }
    const scheme = 'encrypted' in socket ? 'https' : 'http';
    const { origin } = new URL(`${scheme}://${headers.get('Host') ?? 'localhost'}`);
    const body = method === 'POST' ? bodyOf(incoming, chunks) : undefined;
    const init = { method, headers, body, duplex: 'half' } as RequestInit;
    const request = new Request(new URL(originalUrl, origin), init);
    sources.set(request, incoming);
    return request;
  } catch {
    return undefined;
  }
}

/** Adapts a handler for Express and `http.createServer`. */
export function toNodeHandler(handler: ChatHandler) {
  async function respond(incoming: NodeRequest, outgoing: NodeResponse) {
    const chunks = incoming[Symbol.asyncIterator]();
    const request = toRequest(incoming, chunks);
    const response = request
      ? await handler(request)
      : Response.json(
          { message: 'The request’s method, address or headers are malformed.' },
          { status: 400 },
        );
    outgoing.statusCode = response.status;
    response.headers.forEach((value, name) => outgoing.appendHeader(name, value));
    outgoing.end(new Uint8Array(await response.arrayBuffer()));
    // A browser reads a refusal only once its upload is over, so the rest is taken and thrown away.
    while (!(await chunks.next().catch(() => ({ done: true }))).done);
  }

  return (incoming: NodeRequest, outgoing: NodeResponse): void => {
    respond(incoming, outgoing).catch((error: unknown) => {
      console.error(error);
      outgoing.destroy();
    });
  };
}
