import { RECORDS, STORAGE_VERSION, unwrap, type RecordKind, type StoredRecord } from './storage/records.ts';
import { prefixOf } from './storage/scope.ts';
import { openStorage, type ChatStorage, type StorageOption } from './storage/storage.ts';

export type Vault = ReturnType<typeof createVault>;

/** One user's versioned records. It never throws: without storage, the chat works from memory. */
export function createVault(scope: string, onError: (error: unknown) => void) {
  const prefix = prefixOf(scope);
  const keyOf = (kind: RecordKind, id: string) => `${prefix}${kind}:${id}`;
  let storage: ChatStorage | undefined;
  let told = false;
  /** Checking a record costs far more than comparing its text. */
  const parsed = new Map<string, { raw: string; data: unknown }>();

  function report(error: unknown) {
    if (!told) onError(error);
    told = true;
  }

  function attempt<T>(action: (storage: ChatStorage) => T): T | undefined {
    try {
      return storage && action(storage);
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  const keysUnder = (start: string) => attempt((s) => s.keys().filter((key) => key.startsWith(start))) ?? [];
  const load = (key: string) => attempt((s) => s.get(key));

  function isNewer(key: string) {
    const raw = load(key);
    return raw !== parsed.get(key)?.raw && (unwrap(raw)?.version ?? 0) > STORAGE_VERSION;
  }

  return {
    open(option: StorageOption) {
      storage = openStorage(option);
      parsed.clear();
    },
    report,
    isShared: () => storage !== undefined,

    ids: (kind: RecordKind) => keysUnder(keyOf(kind, '')).map((key) => key.slice(keyOf(kind, '').length)),

    /** Gives nothing for a record that is damaged or of a newer version. */
    read<Kind extends RecordKind>(kind: Kind, id: string): StoredRecord<Kind> | undefined {
      const key = keyOf(kind, id);
      const raw = load(key);
      // Storage that throws has not removed anything.
      if (raw !== undefined && parsed.get(key)?.raw !== raw) {
        const record = unwrap(raw);
        if (raw && record?.version === STORAGE_VERSION)
          parsed.set(key, { raw, data: RECORDS[kind].safeParse(record.data).data });
        else parsed.delete(key);
      }
      return parsed.get(key)?.data as StoredRecord<Kind> | undefined;
    },

    /** Tells whether the record was stored. */
    write<Kind extends RecordKind>(kind: Kind, id: string, data: StoredRecord<Kind>): boolean {
      const key = keyOf(kind, id);
      const raw = JSON.stringify({ version: STORAGE_VERSION, data });
      const written = !isNewer(key) && attempt((s) => (s.set(key, raw), true)) === true;
      if (written) parsed.set(key, { raw, data });
      return written;
    },

    remove(kind: RecordKind, id: string) {
      const key = keyOf(kind, id);
      if (!isNewer(key)) attempt((s) => s.remove(key));
      parsed.delete(key);
    },

    clear() {
      for (const key of keysUnder(prefix)) attempt((s) => s.remove(key));
    },

    /** Reports the id of each record of a kind that changes elsewhere. */
    subscribe(kind: RecordKind, listener: (id: string) => void): () => void {
      const start = keyOf(kind, '');
      const stop = attempt((s) =>
        s.subscribe((key) => key?.startsWith(start) && listener(key.slice(start.length))),
      );
      return () => stop?.();
    },
  };
}
