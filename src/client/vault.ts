import { RECORDS, STORAGE_VERSION, unwrap, type RecordKind, type StoredRecord } from './records.ts';
import { openStorage, type ChatStorage, type StorageOption } from './storage.ts';

export type Vault = ReturnType<typeof createVault>;

/** One user's versioned records. It never throws: without storage, the chat works from memory. */
export function createVault(scope: string, onError: (error: unknown) => void) {
  const prefix = `turnwise:${scope}:`;
  const keyOf = (kind: RecordKind, id: string) => `${prefix}${kind}:${id}`;
  let storage: ChatStorage | undefined;
  let told = false;

  function attempt<T>(action: (storage: ChatStorage) => T): T | undefined {
    try {
      return storage && action(storage);
    } catch (error) {
      if (!told) onError(error);
      told = true;
      return undefined;
    }
  }

  const keysUnder = (start: string) => attempt((s) => s.keys().filter((key) => key.startsWith(start))) ?? [];
  const load = (key: string) => unwrap(attempt((s) => s.get(key)));
  const isNewer = (key: string) => (load(key)?.version ?? 0) > STORAGE_VERSION;

  return {
    open(option: StorageOption) {
      storage = openStorage(option);
    },
    isShared: () => storage !== undefined,

    ids: (kind: RecordKind) => keysUnder(keyOf(kind, '')).map((key) => key.slice(keyOf(kind, '').length)),

    /** Gives nothing for a record that is damaged or of a newer version. */
    read<Kind extends RecordKind>(kind: Kind, id: string): StoredRecord<Kind> | undefined {
      const record = load(keyOf(kind, id));
      if (record?.version !== STORAGE_VERSION) return undefined;
      return RECORDS[kind].safeParse(record.data).data as StoredRecord<Kind> | undefined;
    },

    /** Tells whether the record was stored. */
    write<Kind extends RecordKind>(kind: Kind, id: string, data: StoredRecord<Kind>): boolean {
      const key = keyOf(kind, id);
      const write = (s: ChatStorage) => (
        s.set(key, JSON.stringify({ version: STORAGE_VERSION, data })),
        true
      );
      return !isNewer(key) && attempt(write) === true;
    },

    remove(kind: RecordKind, id: string) {
      if (!isNewer(keyOf(kind, id))) attempt((s) => s.remove(keyOf(kind, id)));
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
