// These stand in for Node's own types, because browsers load this entry point too.
interface NodeRequest extends AsyncIterable<Uint8Array<ArrayBuffer>> {
  method?: string | undefined;
  url?: string | undefined;
  headers: Record<string, string | string[] | undefined>;
  socket: { write(data: string, done: () => void): unknown; destroy(): unknown };
}

interface NodeResponse {
  writeHead(status: number, headers: string[]): unknown;
  end(body: Uint8Array): unknown;
  on(event: 'close', listener: () => void): unknown;
}

// Simulates a network error. Closing the connection is not enough: Chromium repeats a POST if a reused connection
// closes before any response byte, and accepts truncated headers. Two conflicting lengths make `fetch` reject.
const BROKEN_HEAD = 'HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n';

/** Adapts a handler for `http.createServer`. If it rejects, the caller sees a network error. */
export function toNodeListener(handler: (request: Request) => Promise<Response>) {
  async function respond(incoming: NodeRequest, outgoing: NodeResponse): Promise<void> {
    const closed = new AbortController();
    outgoing.on('close', () => closed.abort());
    const response = await handler(await toRequest(incoming, closed.signal));
    const body = new Uint8Array(await response.arrayBuffer());
    const headers: string[] = [];
    response.headers.forEach((value, name) => headers.push(name, value));
    outgoing.writeHead(response.status, headers);
    outgoing.end(body);
  }

  return (incoming: NodeRequest, outgoing: NodeResponse): void => {
    const { socket } = incoming;
    respond(incoming, outgoing).catch(() => socket.write(BROKEN_HEAD, () => socket.destroy()));
  };
}

async function toRequest(incoming: NodeRequest, signal: AbortSignal): Promise<Request> {
  const { method = 'GET', url = '/' } = incoming;
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(incoming.headers)) {
    for (const value of [values].flat()) headers.append(name, value);
  }
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of incoming) chunks.push(chunk);
  const body = method === 'GET' || method === 'HEAD' ? null : new Blob(chunks);
  return new Request(`http://${headers.get('host') ?? 'localhost'}${url}`, { method, headers, body, signal });
}
