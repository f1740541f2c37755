import type * as z from 'zod/mini';
import { BackendError, isBackendError, messageOf, type FailureCause } from '../core/failure.ts';
import { decode, readBytes } from './bytes.ts';

const MOST_DETAIL = 300;
const MOST_BYTES = 64_000_000;
const MOST_ERROR_BYTES = 1_000_000;

/** Gives headers for each request. After a 401 it is called once more, with `refresh` set. */
export type HeadersOption =
  HeadersInit | ((request: { refresh: boolean }) => HeadersInit | Promise<HeadersInit>);

export interface HttpRequest {
  url: string;
  /** Called for each attempt, so that a credential is never kept. */
  headers: (refresh: boolean) => Promise<Headers>;
  /** The host has a function that may renew its credentials. */
  canRefresh: boolean;
  /** Default `POST`. */
  method?: string;
  body?: unknown;
  signal: AbortSignal;
  fetch?: typeof fetch;
  maxResponseBytes?: number;
  /** The last answer to the same request. */
  known?: Uint8Array;
  /** Causes that this service gives to particular statuses. */
  causeOf?: (status: number) => FailureCause | undefined;
}

const CAUSES: Record<number, FailureCause | undefined> = {
  401: 'denied',
  403: 'denied',
  404: 'not-found',
  405: 'wrong-address',
  408: 'server-error',
  413: 'too-large',
  429: 'rate-limited',
};

/** Error bodies have no known shape; this finds the words in those that have some. */
export function explanationIn(body: unknown): string | undefined {
  if (typeof body === 'string') return body.trim().slice(0, MOST_DETAIL) || undefined;
  if (typeof body !== 'object' || body === null) return undefined;
  return explanationIn('message' in body ? body.message : 'error' in body ? body.error : undefined);
}

const isPage = (text: string) => /^\s*</.test(text);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms > 0 ? ms : undefined;
}

const unreachable = (url: string) => (error: unknown) => {
  const advice = 'Check the connection, the baseUrl, and that the server allows this origin.';
  throw new BackendError('unreachable', `No answer from ${url} (${messageOf(error)}). ${advice}`);
};

async function attempt({ url, method = 'POST', body, signal, ...request }: HttpRequest, headers: Headers) {
  if (body !== undefined) headers.set('Content-Type', 'application/json');
  signal.throwIfAborted();
  try {
    return await (request.fetch ?? fetch)(url, { method, headers, body: JSON.stringify(body), signal });
  } catch (error) {
    return unreachable(url)(error);
  }
}

/** Makes one request, and gives the body of a 2xx answer. */
export async function fetchBytes(request: HttpRequest): Promise<Uint8Array> {
  const { url, known, maxResponseBytes: limit = MOST_BYTES } = request;
  const bytes = await readBytes(await respond(request), limit, known).catch(unreachable(url));
  if (bytes) return bytes;
  throw new BackendError(
    'oversized',
    `${url} answered with more than ${limit} bytes, which is \`maxResponseBytes\`.`,
  );
}

export const fetchText = async (request: HttpRequest) => decode(await fetchBytes(request));

/** Makes one request, and gives a 2xx answer unread. Only a 401, which did nothing, is ever repeated. */
export async function respond(request: HttpRequest): Promise<Response> {
  const headersFor = (refresh: boolean) =>
    request.headers(refresh).catch((error: unknown) => {
      throw isBackendError(error) ? error : new BackendError('denied', `No credentials: ${messageOf(error)}`);
    });
  let response = await attempt(request, await headersFor(false));
  if (response.status === 401 && request.canRefresh) {
    response = await attempt(request, await headersFor(true));
  }
  if (response.ok) return response;

  const text = decode(
    (await readBytes(response, MOST_ERROR_BYTES).catch(unreachable(request.url))) ?? new Uint8Array(),
  );
  const { status } = response;
  const known = request.causeOf?.(status) ?? CAUSES[status];
  // An API's own 404 is not a web page.
  const cause =
    status === 404 && isPage(text)
      ? 'wrong-address'
      : (known ?? (status >= 400 && status < 500 ? 'rejected' : 'server-error'));
  const words = isPage(text) ? undefined : explanationIn(parseJson(text));
  const advice =
    cause === 'wrong-address' ? 'Check the baseUrl.' : status === 401 ? 'Check the key or token.' : undefined;
  const detail = [`HTTP ${status} from ${request.url}.`, words, advice].filter(Boolean).join(' ');
  throw new BackendError(cause, detail, {
    httpStatus: status,
    retryAfterMs: retryAfterMs(response.headers.get('Retry-After')),
  });
}

/** An empty body is an object whose fields all have their defaults. */
export function parseBody<Schema extends z.ZodMiniType>(
  schema: Schema,
  text: string,
  url: string,
): z.infer<Schema> {
  const result = schema.safeParse(text.trim() === '' ? {} : parseJson(text));
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.');
  const problem = isPage(text)
    ? 'a web page instead of JSON. Check the baseUrl'
    : field
      ? `an unexpected "${field}"`
      : 'something that is not a JSON object';
  throw new BackendError('bad-response', `${url} answered with ${problem}.`);
}
