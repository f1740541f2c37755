import type * as z from 'zod/mini';
import type { CallOptions } from '../../core/backend.ts';
import type { FailureCause } from '../../core/failure.ts';
import { parseBody, fetchText, respond, type HttpRequest } from '../http.ts';
import type { LangGraphOptions } from './options.ts';

interface Extra {
  body?: unknown;
  headers?: Record<string, string>;
  causes?: Record<number, FailureCause>;
}

export type Api = ReturnType<typeof createApi>;

export const threadPath = (key: string) => `/threads/${encodeURIComponent(key)}`;
export const runPath = (key: string, runId: string) => `${threadPath(key)}/runs/${encodeURIComponent(runId)}`;

export function createApi(baseUrl: string, { headers: given, fetch, maxResponseBytes }: LangGraphOptions) {
  const describe = (
    method: string,
    path: string,
    { signal }: CallOptions,
    extra: Extra = {},
  ): HttpRequest => ({
    url: baseUrl + path,
    method,
    body: extra.body,
    signal,
    fetch,
    maxResponseBytes,
    canRefresh: typeof given === 'function',
    causeOf: (status) => extra.causes?.[status],
    async headers(refresh) {
      const headers = new Headers(typeof given === 'function' ? await given({ refresh }) : given);
      for (const [name, value] of Object.entries(extra.headers ?? {})) headers.set(name, value);
      return headers;
    },
  });
  type Request = Parameters<typeof describe>;

  return {
    open: (...request: Request) => respond(describe(...request)),
    text: (...request: Request) => fetchText(describe(...request)),
    json: async <Schema extends z.ZodMiniType>(schema: Schema, ...request: Request) =>
      parseBody(schema, await fetchText(describe(...request)), baseUrl + request[1]),
  };
}
