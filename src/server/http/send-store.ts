/** Remembers sends. With several servers, give them all one store, such as Redis. */
export interface SendStore {
  /** Reserves a key for `ttlMs`, and says whether it was free. It must be atomic, as `SET … NX` is. */
  claim(key: string, ttlMs: number): Promise<boolean>;
  /** Keeps the response of a claimed key for `ttlMs`. */
  set(key: string, response: string, ttlMs: number): Promise<unknown>;
  /** Gives the response, or nothing (or an empty string) until there is one. */
  get(key: string): Promise<string | null | undefined>;
}

const MOST_KEYS = 10_000;
const MOST_CHARACTERS = 20_000_000;

export function createMemoryStore(): SendStore {
  const entries = new Map<string, { response: string; endsAt: number }>();
  let characters = 0;

  function remove(key: string) {
    characters -= entries.get(key)?.response.length ?? 0;
    entries.delete(key);
  }

  /** The oldest go first, but never a send that is still in flight. */
  function makeRoom() {
    for (const [key, { response, endsAt }] of entries) {
      const full = entries.size >= MOST_KEYS || characters > MOST_CHARACTERS;
      if (endsAt <= Date.now() || (full && response)) remove(key);
      else if (!full) return;
    }
  }

  function put(key: string, response: string, ttlMs: number) {
    remove(key);
    makeRoom();
    if (entries.size >= MOST_KEYS) throw new Error(`${MOST_KEYS} sends are in flight.`);
    entries.set(key, { response, endsAt: Date.now() + ttlMs });
    characters += response.length;
  }

  return {
    claim(key, ttlMs) {
      const free = (entries.get(key)?.endsAt ?? 0) <= Date.now();
      if (free) put(key, '', ttlMs);
      return Promise.resolve(free);
    },
    set: (key, response, ttlMs) => Promise.resolve(put(key, response, ttlMs)),
    get: (key) => Promise.resolve(entries.get(key)?.response),
  };
}
