import { createStore, del, get, keys, set } from 'idb-keyval';
import type { Context } from '../context.ts';
import type { FileStorage } from '../storage.ts';

function indexedDb(): FileStorage {
  const database = createStore('turnwise-files-v1', 'files');
  return {
    keys: () => keys<string>(database),
    get: (key) => get<Blob>(key, database),
    set: (key, blob) => set(key, blob, database),
    remove: (key) => del(key, database),
  };
}

/** The bytes of unsent files. They are always in memory, and also stored where the host allows. */
export function createShelf({ scope, settings, vault, turns, store, records }: Context) {
  const memory = new Map<string, Blob>();
  const prefix = `${scope}:`;
  let local: FileStorage | undefined;
  let place = settings().storage;

  async function attempt<T>(action: (files: FileStorage) => Promise<T>): Promise<T | undefined> {
    try {
      // IndexedDB outlives a tab, so it serves `local` alone.
      const files =
        typeof place === 'object' ? place.files : place === 'local' ? (local ??= indexedDb()) : undefined;
      return files && (await action(files));
    } catch (error) {
      vault.report(error);
      return undefined;
    }
  }

  const storedIds = async () =>
    ((await attempt((files) => files.keys())) ?? []).flatMap((key) =>
      key.startsWith(prefix) ? key.slice(prefix.length) : [],
    );
  const load = async (id: string) => memory.get(id) ?? (await attempt((files) => files.get(prefix + id)));
  const unstore = (id: string) => attempt((files) => files.remove(prefix + id));

  async function put(id: string, blob: Blob) {
    memory.set(id, blob);
    await attempt((files) => files.set(prefix + id, blob));
  }

  return {
    load,
    put,

    /** Drops the bytes that no attachment or turn refers to. */
    async sweep() {
      const ids = [...memory.keys(), ...(await storedIds())];
      turns.pullAll();
      records.attachments.pullAll();
      const kept = [
        ...records.attachments.all(),
        ...store.getState().turns.flatMap((turn) => turn.content?.files ?? []),
      ];
      const spare = ids.filter((id) => !kept.some((file) => file.id === id));
      await Promise.all(spare.map((id) => (memory.delete(id), unstore(id))));
    },

    /** Takes the bytes out of `from`, and to the storage that is now chosen. */
    async moveFrom(from: typeof place) {
      place = from;
      for (const id of await storedIds()) {
        const blob = await load(id);
        if (blob) memory.set(id, blob);
        await unstore(id);
      }
      place = settings().storage;
      await Promise.all([...memory].map(([id, blob]) => put(id, blob)));
    },
  };
}
