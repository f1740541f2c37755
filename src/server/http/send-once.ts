import { answerForError, HttpError, type Answer, type LogError } from './answer.ts';
import { toHex, utf8 } from './encoding.ts';
import type { SendStore } from './send-store.ts';

const KEEP_ANSWER_MS = 600_000;
const POLL_MS = 100;

/** Returns a function that performs a send once for each user and key. Every repeat gets the first answer. */
export function createSendOnce(store: SendStore, timeoutMs: number, logError: LogError) {
  /** Claims the key and returns nothing. If an earlier copy has claimed it, waits for that copy's answer. */
  async function claimOrWait(key: string): Promise<Answer | undefined> {
    if (await store.claim(key, timeoutMs + KEEP_ANSWER_MS)) return undefined;
    const deadline = Date.now() + timeoutMs;
    do {
      const stored = await store.get(key);
      if (stored) return JSON.parse(stored) as Answer;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    } while (Date.now() < deadline);
    return new HttpError(504, 'An earlier copy of this message has had no answer.').answer;
  }

  return async (user: string, idempotencyKey: string, send: () => Promise<Answer>): Promise<Answer> => {
    // Hashed, so that a store's keys are short and hold nothing that a browser chose.
    const key = toHex(await crypto.subtle.digest('SHA-256', utf8(JSON.stringify([user, idempotencyKey]))));
    const earlierAnswer = await claimOrWait(key).catch((cause: unknown) => {
      // An earlier copy may have gone through, so this must not be a 4xx.
      throw new HttpError(503, 'The chat handler cannot tell whether this message was already sent.', {
        cause,
      });
    });
    if (earlierAnswer) return earlierAnswer;
    const answer = await send().catch((error: unknown) => answerForError(error, logError));
    try {
      await store.set(key, JSON.stringify(answer), KEEP_ANSWER_MS);
    } catch (error) {
      logError(error);
    }
    return answer;
  };
}
