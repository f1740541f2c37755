import { onPage, stopAll, type Stop } from '../platform.ts';
import type { ChatStore } from '../store.ts';
import type { RecordStorage } from './record-storage.ts';

const SAVE_AFTER_MS = 300;

export type Drafts = ReturnType<typeof createDrafts>;

/** Unsent text by conversation key. A new conversation's key is `undefined`, stored as ''. */
export function createDrafts({ store, storage }: { store: ChatStore; storage: RecordStorage }) {
  /** What this tab last saved or loaded, so that it never removes another tab's text. */
  const lastSaved = new Map<string, string>();
  const typedHere = new Set<string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const get = (key = '') => store.getState().drafts.get(key) ?? '';
  const show = (key: string, text: string) =>
    store.setState(({ drafts }) => ({ drafts: new Map(drafts).set(key, text) }));

  function saveNow() {
    clearTimeout(timer);
    for (const key of typedHere) {
      const text = get(key);
      const stored = storage.read('draft', key)?.text;
      if (text === '') {
        if (stored !== undefined && stored === lastSaved.get(key)) storage.remove('draft', key);
        typedHere.delete(key);
      } else if (text !== stored) {
        storage.write('draft', key, { text });
      }
      lastSaved.set(key, text);
    }
  }

  function set(key = '', text: string) {
    show(key, text);
    typedHere.add(key);
    clearTimeout(timer);
    timer = setTimeout(saveNow, SAVE_AFTER_MS);
  }

  /** Adds to whatever is already in the box. */
  function append(key: string | undefined, text: string) {
    set(key, [get(key), text].filter(Boolean).join('\n\n'));
    saveNow();
  }

  function load() {
    for (const [key, text] of store.getState().drafts) {
      if (text !== '' && !storage.read('draft', key)) typedHere.add(key);
    }
    for (const key of storage.ids('draft')) {
      const text = storage.read('draft', key)?.text;
      if (text === undefined || typedHere.has(key)) continue;
      lastSaved.set(key, text);
      show(key, text);
    }
  }

  /** Tabs share one stored draft, and a send in another tab removes it. This tab then saves its own text again. */
  function saveIfRemoved(key: string) {
    if (typedHere.has(key) && !storage.read('draft', key)) saveNow();
  }

  return {
    get,
    set,
    append,

    /** Removes text that has become a turn, keeping what was typed since. */
    removeSent(key: string | undefined, text: string) {
      if (get(key).startsWith(text)) set(key, get(key).slice(text.length));
      saveNow();
    },

    move(from: string | undefined, to: string | undefined) {
      const text = get(from);
      if (text === '' || from === to) return;
      set(from, '');
      append(to, text);
    },

    /** Merges with a storage that has just been opened, and keeps the drafts saved. */
    connect(): Stop {
      load();
      saveNow();
      return stopAll([
        saveNow,
        storage.subscribe('draft', saveIfRemoved),
        onPage(['pagehide', 'visibilitychange'], saveNow),
      ]);
    },
  };
}
