import type { Stop } from '../platform.ts';
import { copyFormerRecords, EMPTY_RECORD, markAsHeir, relatedScopes } from './former-scopes.ts';
import { formatRecord, openRecord, type OpenedRecord } from './record-format.ts';
import type { RecordKind, StoredRecord } from './records.ts';
import { prefixOf, type Scopes } from './scope.ts';
import { openStorage, type ChatStorage, type StorageOption } from './storage.ts';

export type RecordStorage = ReturnType<typeof createRecordStorage>;

/** One user's records, by kind and id. It never throws: without storage, the chat works from memory. */
export function createRecordStorage(scopes: Scopes, onFirstError: (error: unknown) => void) {
  const keyOf = (kind: RecordKind, id: string) => `${prefixOf(scopes.current)}${kind}:${id}`;
  /** A record whose text has not changed is not checked again, and keeps its identity. */
  const cache = new Map<string, OpenedRecord>();
  let storage: ChatStorage | undefined;
  let hasFailed = false;
  let hasCopiedFormer = false;

  function reportError(error: unknown) {
    if (!hasFailed) onFirstError(error);
    hasFailed = true;
  }

  function attempt<T>(action: (storage: ChatStorage) => T): T | undefined {
    try {
      return storage && action(storage);
    } catch (error) {
      reportError(error);
      return undefined;
    }
  }

  const keysUnder = (prefix: string) =>
    attempt((area) => area.keys().filter((key) => key.startsWith(prefix))) ?? [];

  function load(kind: RecordKind, id: string): OpenedRecord | undefined {
    const key = keyOf(kind, id);
    const text = attempt((area) => area.get(key));
    // `undefined` means that storage threw, which does not show that the record is gone.
    if (text === null) cache.delete(key);
    else if (text !== undefined && text !== cache.get(key)?.text) cache.set(key, openRecord(kind, text));
    return cache.get(key);
  }

  return {
    scopes,
    reportError,
    /** Whether records go anywhere but memory, and so may be seen by other tabs. */
    isShared: () => storage !== undefined,
    relatedScopes: () => relatedScopes(keysUnder(''), scopes),

    open(option: StorageOption) {
      storage = openStorage(option);
      cache.clear();
      hasCopiedFormer = false;
      attempt((area) => {
        copyFormerRecords(area, scopes);
        hasCopiedFormer = true;
      });
    },

    ids(kind: RecordKind): string[] {
      const prefix = keyOf(kind, '');
      return keysUnder(prefix).map((key) => key.slice(prefix.length));
    },

    /** Gives nothing for a record that is damaged or of a newer version. */
    read: <Kind extends RecordKind>(kind: Kind, id: string) =>
      load(kind, id)?.data as StoredRecord<Kind> | undefined,

    /** Tells whether the record was stored. */
    write<Kind extends RecordKind>(kind: Kind, id: string, data: StoredRecord<Kind>): boolean {
      const previous = load(kind, id);
      if (previous?.isNewer) return false;
      const written = attempt((area) => {
        if (hasCopiedFormer && kind !== 'lock') markAsHeir(area, scopes);
        const record = formatRecord(data, previous);
        area.set(keyOf(kind, id), record.text);
        cache.set(keyOf(kind, id), record);
        return true;
      });
      return written ?? false;
    },

    remove(kind: RecordKind, id: string) {
      if (load(kind, id)?.isNewer) return;
      attempt((area) => area.remove(keyOf(kind, id)));
      cache.delete(keyOf(kind, id));
    },

    /** Tells the tabs of the current scope, and of the `others`, of a sign-out. */
    signalReset(id: string, others: readonly string[]) {
      for (const scope of [scopes.current, ...others]) {
        const key = `${prefixOf(scope)}reset:${id}`;
        attempt((area) => area.set(key, EMPTY_RECORD));
        attempt((area) => area.remove(key));
      }
    },

    /** Removes the records of the current scope, and of the `others`. */
    clear(others: readonly string[] = scopes.former) {
      const keys = [...others, scopes.current].flatMap((scope) => keysUnder(prefixOf(scope)));
      for (const key of keys) attempt((area) => area.remove(key));
      cache.clear();
    },

    /** Reports the id of each record of a kind that changes elsewhere. */
    subscribe(kind: RecordKind, listener: (id: string) => void): Stop {
      const prefix = keyOf(kind, '');
      const stop = attempt((area) =>
        area.subscribe((key) => {
          if (key?.startsWith(prefix)) listener(key.slice(prefix.length));
        }),
      );
      return () => stop?.();
    },
  };
}
