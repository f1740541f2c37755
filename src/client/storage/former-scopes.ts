import { copiedKeyOf, prefixOf, type Scopes } from './scope.ts';
import type { ChatStorage } from './storage.ts';

/** Leases and sign-out signals belong to the tabs that wrote them. */
const NOT_COPIED = /^(lock|reset):/;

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
      if (text !== null && isMissing && !NOT_COPIED.test(name)) storage.set(prefixOf(current) + name, text);
    }
    storage.set(copiedKey, JSON.stringify({ version: 1, data: {} }));
  }
}
