import { createStore } from 'zustand/vanilla';
import type { Streamed } from '../core/previews.ts';
import { createCalls } from './calls.ts';
import { createCollection } from './storage/collection.ts';
import { createDrafts } from './storage/drafts.ts';
import { createLocks } from './storage/locks.ts';
import { scopeOf, type Settings } from './options.ts';
import { createChatStore } from './state.ts';
import { createTimelineCache } from './timeline-cache.ts';
import { createTurnStore } from './storage/turn-store.ts';
import { createVault } from './vault.ts';

export type Context = ReturnType<typeof createContext>;

/** What the parts of one client share. `settings` always gives the host's latest options. */
export function createContext(settings: () => Settings) {
  const scope = scopeOf(settings());
  const store = createChatStore(settings());
  const vault = createVault(scope, (error) => {
    const { onStorageError } = settings();
    if (onStorageError) onStorageError(error);
    else
      console.warn(
        'Turnwise: storage is blocked or full, so turns and drafts will not survive a reload.',
        error,
      );
  });
  return {
    scope,
    settings,
    store,
    vault,
    turns: createTurnStore(store, vault),
    drafts: createDrafts(vault),
    records: {
      attachments: createCollection(vault, 'attachment'),
      calls: createCollection(vault, 'call'),
      conversations: createCollection(vault, 'conversation'),
      seen: createCollection(vault, 'seen'),
    },
    /** The ids of the turns that this very client submitted. */
    ownTurns: new Set<string>(),
    /** By run id. It has a store of its own, so that a token wakes nothing else. */
    previews: createStore<Record<string, Streamed | undefined>>(() => ({})),
    /** For the cards. An inline `tools` is new at each render, and should wake nothing else. */
    declared: createStore(() => ({ tools: settings().tools })),
    calls: createCalls(),
    timeline: createTimelineCache(),
    tryLock: createLocks(scope, vault, () => settings().storage === 'local'),
  };
}
