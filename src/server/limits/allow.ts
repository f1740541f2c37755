import { HttpError, runHook, tooMany } from '../http/answer.ts';
import type { Awaitable, Caller, Operation } from '../http/types.ts';

export type Allow = (
  call: Caller & { operation: Operation; conversationKey: string | undefined },
) => Awaitable<boolean | { retryAfterSeconds: number }>;

/** Asks the host's `allow`. Only `true` lets the call through, so a hook that forgets to return refuses it. */
export async function checkAllowed(allow: Allow | undefined, call: Parameters<Allow>[0]): Promise<void> {
  if (!allow) return;
  const verdict = await runHook('allow', () => allow(call));
  if (verdict === true) return;
  if (!verdict) throw new HttpError(403, 'This call is not allowed.');
  throw tooMany('requests', verdict.retryAfterSeconds);
}
