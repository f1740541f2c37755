import { isObject, parseJsonOrText } from '../../backends/json.ts';

/** Remembers sends. With several servers, give them all one store, such as Redis. */
export interface SendStore {
  /** Reserves a key for `ttlMs`, and says whether it was free. It must be atomic, as `SET … NX` is. */
  claim(key: string, ttlMs: number): Promise<boolean>;
  /** Keeps the response of a claimed key for `ttlMs`. */
  set(key: string, response: string, ttlMs: number): Promise<unknown>;
  /** Gives the response, or nothing (or an empty string) until there is one. */
  get(key: string): Promise<string | null | undefined>;
}

const MAX_KEYS = 10_000;
const MAX_CHARACTERS = 20_000_000;

function isRefusal(response: string): boolean {
  const answer = response && parseJsonOrText(response);
  return isObject(answer) && typeof answer.status === 'number' && answer.status >= 400 && answer.status < 500;
}

/** The default store. A key that is claimed and not yet answered holds an empty response. */
export function createMemoryStore(): SendStore {
  const entries = new Map<string, { response: string; expiresAt: number }>();
  const refusedKeys = new Set<string>();
  let characters = 0;
  const isFull = () => entries.size >= MAX_KEYS || characters > MAX_CHARACTERS;

  function remove(key: string) {
    characters -= entries.get(key)?.response.length ?? 0;
    entries.delete(key);
    refusedKeys.delete(key);
  }

  /** Evicts expired entries and, while the store is full, the oldest responses. A send in flight is kept. */
  function makeRoom() {
    // Refusals go first. Anyone can cause thousands, which must not push out the sends that went through.
    for (const key of refusedKeys) {
      if (!isFull()) break;
      remove(key);
    }
    for (const [key, { response, expiresAt }] of entries) {
      if (expiresAt <= Date.now() || (isFull() && response)) remove(key);
      else if (!isFull()) return;
    }
  }

  function put(key: string, response: string, ttlMs: number) {
    remove(key);
    makeRoom();
    if (entries.size >= MAX_KEYS) throw new Error(`${MAX_KEYS} sends are in flight.`);
    entries.set(key, { response, expiresAt: Date.now() + ttlMs });
    characters += response.length;
    if (isRefusal(response)) refusedKeys.add(key);
  }

  return {
    claim(key, ttlMs) {
      const isFree = (entries.get(key)?.expiresAt ?? 0) <= Date.now();
      if (isFree) put(key, '', ttlMs);
      return Promise.resolve(isFree);
    },
    set(key, response, ttlMs) {
      put(key, response, ttlMs);
      return Promise.resolve();
    },
    get: (key) => Promise.resolve(entries.get(key)?.response),
  };
}
