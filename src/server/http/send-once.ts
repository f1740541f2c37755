import { answerTo, Stop, type Answer, type Report } from './answer.ts';
import { toHex, utf8 } from './hex.ts';
import type { SendStore } from './send-store.ts';

const KEEP_MS = 600_000;
const LOOK_EVERY_MS = 100;

/** Gives the function that makes a user's send once for each key, and gives every repeat the same answer. */
export function createSendOnce(store: SendStore, timeoutMs: number, report: Report) {
  /** Gives the first answer, or nothing if this is the first send. */
  async function claimOrAwait(key: string): Promise<Answer | undefined> {
    if (await store.claim(key, timeoutMs + KEEP_MS)) return undefined;
    const deadline = Date.now() + timeoutMs;
    do {
      const stored = await store.get(key);
      if (stored) return JSON.parse(stored) as Answer;
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    } while (Date.now() < deadline);
    return new Stop(504, 'An earlier copy of this message has had no answer.').answer;
  }

  return async (user: string, sendKey: string, send: () => Promise<Answer>): Promise<Answer> => {
    // Hashed, so that a store's keys are short and hold nothing that a browser chose.
    const key = toHex(await crypto.subtle.digest('SHA-256', utf8(JSON.stringify([user, sendKey]))));
    const first = await claimOrAwait(key).catch((cause: unknown) => {
      // An earlier copy may have gone through, so this is no refusal.
      throw new Stop(503, 'The chat handler cannot tell whether this message was already sent.', { cause });
    });
    if (first) return first;
    const answer = await send().catch((error: unknown) => answerTo(error, report));
    try {
      await store.set(key, JSON.stringify(answer), KEEP_MS);
    } catch (error) {
      report(error);
    }
    return answer;
  };
}
