import { createStore } from 'zustand/vanilla';
import { onPage } from '../platform.ts';
import type { Vault } from '../vault.ts';

const SAVE_AFTER_MS = 300;

export type Drafts = ReturnType<typeof createDrafts>;

/** Unsent text by conversation. It has a store of its own, so that a keystroke wakes nothing else. */
export function createDrafts(vault: Vault) {
  const store = createStore<{ texts: ReadonlyMap<string, string> }>(() => ({ texts: new Map() }));
  /** What this tab last stored or loaded, so that it never removes another tab's text. */
  const known = new Map<string, string>();
  const typedHere = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const get = (key = '') => store.getState().texts.get(key) ?? '';
  const show = (key: string, text: string) =>
    store.setState(({ texts }) => ({ texts: new Map(texts).set(key, text) }));

  function flush() {
    clearTimeout(timer);
    for (const key of typedHere) {
      const text = get(key);
      const stored = vault.read('draft', key)?.text;
      if (text === '') {
        if (stored !== undefined && stored === known.get(key)) vault.remove('draft', key);
        typedHere.delete(key);
      } else if (text !== stored) vault.write('draft', key, { text });
      known.set(key, text);
    }
  }

  function set(key = '', text: string) {
    show(key, text);
    typedHere.add(key);
    clearTimeout(timer);
    timer = setTimeout(flush, SAVE_AFTER_MS);
  }

  /** Adds to whatever is already in the box. */
  function append(key: string | undefined, text: string) {
    set(key, [get(key), text].filter(Boolean).join('\n\n'));
    flush();
  }

  return {
    store,
    get,
    set,
    append,

    /** Removes text that has become a turn, keeping what was typed since. */
    take(key: string | undefined, text: string) {
      if (get(key).startsWith(text)) set(key, get(key).slice(text.length));
      flush();
    },

    clear() {
      clearTimeout(timer);
      typedHere.clear();
      known.clear();
      store.setState({ texts: new Map() });
    },

    move(from: string | undefined, to: string | undefined) {
      const text = get(from);
      if (text === '' || from === to) return;
      set(from, '');
      append(to, text);
    },

    /** Loads stored drafts and keeps them saved, until the result is called. */
    connect() {
      for (const [key, text] of store.getState().texts)
        if (text !== '' && !vault.read('draft', key)) typedHere.add(key);
      for (const key of vault.ids('draft')) {
        const text = vault.read('draft', key)?.text;
        if (text === undefined || typedHere.has(key)) continue;
        known.set(key, text);
        show(key, text);
      }
      flush();
      // Another tab's send empties the shared record; what was typed here goes back into it.
      const stopWatching = vault.subscribe(
        'draft',
        (key) => typedHere.has(key) && !vault.read('draft', key) && flush(),
      );
      const stopListening = onPage(['pagehide', 'visibilitychange'], flush);
      return () => {
        flush();
        stopWatching();
        stopListening();
      };
    },
  };
}
