import { HttpError, runHook } from './answer.ts';
import type { Awaitable, Caller, Operation } from './types.ts';

const HOUR_MS = 3_600_000;

export interface Limit {
  /** The most calls in one window. */
  max: number;
  /** The window's length. Default one hour. */
  windowMs?: number;
}

export type Allow = (
  call: Caller & { operation: Operation; conversationKey: string | undefined },
) => Awaitable<boolean | { retryAfterSeconds: number }>;

const tooMany = (what: string, retryAfterSeconds: number) =>
  new HttpError(429, `Too many ${what}. Try again later.`, {
    retryAfter: String(Math.ceil(retryAfterSeconds)),
  });

/** A fixed-window rate limiter. The function that it returns counts one call, or throws a 429. */
export function createRateLimiter(limit: Limit | false, what: string): () => void {
  let windowEndsAt = 0;
  let count = 0;
  return () => {
    if (!limit) return;
    const now = Date.now();
    if (now >= windowEndsAt) {
      windowEndsAt = now + (limit.windowMs ?? HOUR_MS);
      count = 0;
    }
    // False for a `max` that is NaN or missing, so a bad setting refuses calls instead of lifting the limit.
    const hasRoom = count < limit.max;
    if (!hasRoom) throw tooMany(what, (windowEndsAt - now) / 1000);
    count++;
  };
}

/** Asks the host's `allow`. Only `true` lets the call through, so a hook that forgets to return refuses it. */
export async function checkAllowed(allow: Allow | undefined, call: Parameters<Allow>[0]): Promise<void> {
  if (!allow) return;
  const verdict = await runHook('allow', () => allow(call));
  if (verdict === true) return;
  if (!verdict) throw new HttpError(403, 'This call is not allowed.');
  throw tooMany('requests', verdict.retryAfterSeconds);
}
