import { askHost, Stop } from './answer.ts';
import type { ChatHandlerOptions, Limit } from '../travila/options.ts';

const HOUR_MS = 3_600_000;

const tooMany = (what: string, seconds: number) =>
  new Stop(429, `Too many ${what}. Try again later.`, { retryAfter: String(Math.ceil(seconds)) });

/** Gives the function that counts one call, or refuses it. */
export function createCounter(limit: Limit | false, what: string): () => void {
  let endsAt = 0;
  let count = 0;
  return () => {
    if (!limit) return;
    const now = Date.now();
    if (now >= endsAt) {
      endsAt = now + (limit.windowMs ?? HOUR_MS);
      count = 0;
    }
    if (!(count < limit.max)) throw tooMany(what, (endsAt - now) / 1000);
    count++;
  };
}

type Allow = NonNullable<ChatHandlerOptions['allow']>;

/** Only `true` lets a call through, so that a hook which forgets to answer opens nothing. */
export async function checkAllowed(allow: Allow | undefined, call: Parameters<Allow>[0]): Promise<void> {
  const verdict = !allow || (await askHost('allow', () => allow(call)));
  if (verdict === true) return;
  throw verdict ? tooMany('requests', verdict.retryAfterSeconds) : new Stop(403, 'This call is not allowed.');
}
