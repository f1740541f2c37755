import type { CheckedBackend } from './backend/checked-backend.ts';
import type { BlobCleanup } from './files/blob-cleanup.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { GetSettings } from './options.ts';
import { sleep, type Stop } from './platform.ts';
import type { Queries } from './read/queries.ts';
import type { RecordStorage } from './storage/record-storage.ts';
import { emptyUserState, type ChatStore } from './store.ts';

/** The ids of the `reset` records by which one tab tells the others. */
const CLEAR_NOW = '';
const SESSION_ENDED = 'ended';

interface Needs {
  store: ChatStore;
  storage: RecordStorage;
  queries: Queries;
  lifecycle: Lifecycle;
  blobCleanup: BlobCleanup;
  backend: CheckedBackend;
  settings: GetSettings;
}

/** Clears all that belongs to the user, in every tab. */
export function createSignOut({ store, storage, queries, lifecycle, blobCleanup, backend, settings }: Needs) {
  let clearing: Promise<void> | undefined;

  /** The chat stays paused until `finish` is done, so that nothing more is asked under the old identity. */
  async function clearThen(finish?: () => Promise<unknown>) {
    const leavesConversation = store.getState().conversationKey !== undefined && !settings().conversationKey;
    lifecycle.pause();
    try {
      // The requests that were just ended still write their failures. Those must be cleared too.
      await sleep(0);
      queries.client.removeQueries({ queryKey: queries.userKey });
      store.setState(({ resetCount }) => ({ ...emptyUserState(settings()), resetCount: resetCount + 1 }));
      storage.open(settings().storage);
      storage.clear();
      await finish?.();
    } finally {
      clearing = undefined;
      lifecycle.resume();
      if (leavesConversation) settings().onConversationChange?.(undefined);
    }
  }

  function followOtherTab(id: string) {
    // This tab started again before the session had ended, and may have read the old identity's list.
    if (id === SESSION_ENDED) void queries.client.resetQueries({ queryKey: queries.listKey });
    else clearing ??= clearThen();
  }

  return {
    watchOtherTabs: (): Stop => storage.subscribe('reset', followOtherTab),

    reset: async () => {
      const signedInBackend = settings().backend;
      // A clear started by another tab skips `endSession`, so wait for it and then run ours.
      while (clearing) await clearing.catch(() => {});
      if (!store.getState().started) storage.open(settings().storage);
      const related = storage.relatedScopes();
      const mayHaveFiles = blobCleanup.hasFiles() || related.length > 0;
      // A former scope is told even if it has no records, since a tab with an earlier release may be open on it.
      const toTell = [...new Set([...related, ...storage.scopes.former])];
      storage.signalReset(CLEAR_NOW, toTell);

      clearing = clearThen(async () => {
        storage.clear(related);
        const steps = [
          mayHaveFiles ? blobCleanup.sweep(related) : Promise.resolve(),
          backend.endSession(signedInBackend),
        ];
        // Both must be over before the chat resumes, even if one fails.
        await Promise.allSettled(steps);
        await Promise.all(steps);
      });
      await clearing;
      storage.signalReset(SESSION_ENDED, toTell);
    },
  };
}
