import { tooMany } from '../http/answer.ts';

/** Polls and ordinary messages are smaller than this, so a full budget never holds them up. */
const SMALL_REQUEST_BYTES = 100_000;
const RETRY_AFTER_SECONDS = 5;

/** Bounds the memory of all the large requests in flight. The function that it returns serves one, or throws a 429. */
export function createMemoryBudget(maxBytes: number) {
  let usedBytes = 0;

  return async <T>(bytes: number, serve: () => Promise<T>): Promise<T> => {
    if (bytes <= SMALL_REQUEST_BYTES) return serve();
    // A request that is alone always fits, or trying again could never help.
    if (usedBytes > 0 && usedBytes + bytes > maxBytes)
      throw tooMany(`large requests at once: the limit is ${maxBytes} bytes`, RETRY_AFTER_SECONDS);
    usedBytes += bytes;
    try {
      return await serve();
    } finally {
      usedBytes -= bytes;
    }
  };
}
