import { createStore, del, get, keys, set } from 'idb-keyval';
import type { Context } from '../context.ts';
import type { FileStorage, StorageOption } from '../storage/storage.ts';

function indexedDb(): FileStorage {
  const database = createStore('turnwise-files-v1', 'files');
  return {
    keys: () => keys<string>(database),
    get: (key) => get<Blob>(key, database),
    set: (key, blob) => set(key, blob, database),
    remove: (key) => del(key, database),
  };
}

/**
 * The bytes of unsent files. They are always in memory, and also stored where the host allows.
 * `left` lists the storages that the host has turned away from, and that are still to be emptied.
 */
export function createShelf(
  { scope, settings, vault, turns, store, records }: Context,
  left: StorageOption[],
) {
  const memory = new Map<string, Blob>();
  const prefix = `${scope}:`;
  let local: FileStorage | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function attempt<T>(action: (files: FileStorage) => Promise<T>, place = settings().storage) {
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

  const storedIds = async (place?: StorageOption) =>
    ((await attempt((files) => files.keys(), place)) ?? []).flatMap((key) =>
      key.startsWith(prefix) ? key.slice(prefix.length) : [],
    );
  const read = async (id: string, place?: StorageOption) =>
    memory.get(id) ?? (await attempt((files) => files.get(prefix + id), place));
  const write = (id: string, blob: Blob) => attempt((files) => files.set(prefix + id, blob));
  const erase = (id: string, place?: StorageOption) => attempt((files) => files.remove(prefix + id), place);

  async function move() {
    for (let from; (from = left.shift());) {
      for (const id of await storedIds(from)) {
        const blob = await read(id, from);
        if (blob) memory.set(id, blob);
        await erase(id, from);
      }
      for (const [id, blob] of memory) await write(id, blob);
    }
  }

  /** One step at a time, so that none looks for bytes that are on their way, or leaves some behind a move. */
  function inOrder<T>(step: () => Promise<T>): Promise<T> {
    const result = queue.then(move).then(step);
    queue = result.catch(() => {});
    return result;
  }

  return {
    load: (id: string) => inOrder(() => read(id)),
    put: (id: string, blob: Blob) => inOrder(() => (memory.set(id, blob), write(id, blob))),

    /** Finishes any move, and drops the bytes that no attachment or turn refers to. */
    sweep: () =>
      inOrder(async () => {
        const ids = [...memory.keys(), ...(await storedIds())];
        turns.pullAll();
        records.attachments.pullAll();
        const kept = [
          ...records.attachments.all(),
          ...store.getState().turns.flatMap((turn) => turn.content?.files ?? []),
        ];
        const spare = ids.filter((id) => !kept.some((file) => file.id === id));
        await Promise.all(spare.map((id) => (memory.delete(id), erase(id))));
      }),
  };
}
