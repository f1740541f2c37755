import type { CallOptions } from '../../core/backend.ts';
import type { FailureCause } from '../../core/failure.ts';
import { decode } from '../bytes.ts';
import { fetchBytes } from '../http.ts';
import { headersFor } from './auth.ts';
import type { TravilaOptions } from './options.ts';

export type Call = ReturnType<typeof createCall>;

/** Gives the function that makes one operation's request. */
export function createCall(baseUrl: string, options: TravilaOptions) {
  return async (
    operation: string,
    body: unknown,
    { signal }: CallOptions,
    extra: {
      turnId?: string;
      known?: Uint8Array;
      causeOf?: (status: number) => FailureCause | undefined;
    } = {},
  ) => {
    const url = `${baseUrl}/${operation}`;
    const bytes = await fetchBytes({
      url,
      body,
      signal,
      headers: (refresh) => headersFor(options, refresh, extra.turnId),
      canRefresh: options.getToken !== undefined || typeof options.headers === 'function',
      fetch: options.fetch,
      maxResponseBytes: options.maxResponseBytes,
      known: extra.known,
      causeOf: extra.causeOf,
    });
    return {
      url,
      bytes,
      // Decoding a long history costs as much as parsing it, so it is done only when asked for.
      get text() {
        return decode(bytes);
      },
    };
  };
}
