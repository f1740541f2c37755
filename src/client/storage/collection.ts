import { createStore } from 'zustand/vanilla';
import type { RecordKind, StoredRecord } from './records.ts';
import type { Vault } from '../vault.ts';

export type Collection<Kind extends RecordKind> = ReturnType<typeof createCollection<Kind>>;

/** Stored records of one kind, as a store. Among tabs, the last write wins. */
export function createCollection<Kind extends RecordKind>(vault: Vault, kind: Kind) {
  type Item = StoredRecord<Kind>;
  const store = createStore<ReadonlyMap<string, Item>>(() => new Map());
  /** Each record as storage last had it, so that one which storage refused is not taken back. */
  const stored = new Map<string, Item | undefined>();

  function show(id: string, item: Item | undefined) {
    const next = new Map(store.getState());
    if (item) next.set(id, item);
    else next.delete(id);
    store.setState(next, true);
  }

  /** Takes in what another tab may have written. */
  function get(id: string): Item | undefined {
    const theirs = vault.read(kind, id);
    if (theirs !== stored.get(id)) show(id, (stored.set(id, theirs), theirs));
    return store.getState().get(id);
  }

  /** Tells whether it was stored. */
  function set(id: string, item: Item): boolean {
    const written = vault.write(kind, id, item);
    if (written) stored.set(id, item);
    show(id, item);
    return written;
  }

  function remove(id: string) {
    vault.remove(kind, id);
    stored.delete(id);
    show(id, undefined);
  }

  return {
    store,
    get,
    set,
    remove,
    forget: () => store.setState(new Map(), true),
    all: () => [...store.getState().values()],
    pullAll: () => new Set([...vault.ids(kind), ...stored.keys()]).forEach(get),

    /** Keeps the `most` records that rank highest. */
    trim(most: number, rank: (item: Item) => number) {
      const ranked = [...store.getState()].sort(([, a], [, b]) => rank(b) - rank(a));
      for (const [id] of ranked.slice(most)) remove(id);
    },

    /** Exchanges records with a storage that has just been opened, until the result is called. */
    connect() {
      stored.clear();
      vault.ids(kind).forEach(get);
      for (const [id, item] of store.getState()) if (!stored.has(id)) set(id, item);
      return vault.subscribe(kind, get);
    },
  };
}
