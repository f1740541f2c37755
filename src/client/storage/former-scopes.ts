import { copiedKeyOf, prefixOf, type Scopes } from './scope.ts';
import type { ChatStorage } from './storage.ts';

export const EMPTY_RECORD = JSON.stringify({ version: 1, data: {} });

/** Leases and sign-out signals belong to the tabs that wrote them. */
const PASSING = /^(lock|reset):/;

/**
 * Copies records from a backend's former ids to its current one, once. They are not moved, because several backends
 * can share one former id, as two LangGraph assistants on one server do, and nothing says whose a record is.
 */
export function copyFormerRecords(storage: ChatStorage, { current, former }: Scopes) {
  for (const scope of former) {
    const copiedKey = copiedKeyOf(current, scope);
    const keys = storage.keys().filter((key) => key.startsWith(prefixOf(scope)));
    if (keys.length === 0 || storage.get(copiedKey) !== null) continue;
    for (const key of keys) {
      const name = key.slice(prefixOf(scope).length);
      const text = storage.get(key);
      const isMissing = storage.get(prefixOf(current) + name) === null;
      if (text !== null && isMissing && !PASSING.test(name)) storage.set(prefixOf(current) + name, text);
    }
    storage.set(copiedKey, EMPTY_RECORD);
  }
}

/** Marks the current scope as an heir of its former ones, even if they had no records to copy. */
export function markAsHeir(storage: ChatStorage, { current, former }: Scopes) {
  for (const key of former.map((scope) => copiedKeyOf(current, scope))) {
    if (storage.get(key) === null) storage.set(key, EMPTY_RECORD);
  }
}

/** The former scopes and all their heirs. They hold records of one user of one server, so one sign-out clears them all. */
export function relatedScopes(keys: readonly string[], { current, former }: Scopes): string[] {
  const scopeOf = (key: string) => /^turnwise:(\[.*?\]):[a-z]+:/.exec(key)?.[1] ?? [];
  const isRelated = (key: string) =>
    former.some((scope) => key.startsWith(prefixOf(scope)) || key.endsWith(`:copied:${scope}`));
  return [...new Set(keys.filter(isRelated).flatMap(scopeOf))].filter((scope) => scope !== current);
}
