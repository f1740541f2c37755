import { connectStorage, connectTurns } from './connect.ts';
import { LIST_KEY } from './conversation-list.ts';
import type { Services } from './send/deliver.ts';
import type { StorageOption } from './storage/storage.ts';
import { sleep } from './platform.ts';
import type { Tools } from './tools/connect-tools.ts';

/** The id of the `reset` record that says the identity has ended, which takes longer than clearing. */
const ENDED = 'ended';

/** Starts and stops a client, and moves or clears what it has stored. */
export function createLifecycle(services: Services, tools: Tools) {
  const { store, calls, vault, turns, drafts, records, cache, attachments, settings } = services;
  const users = new Set<object>();
  let stopStorage: (() => void) | undefined;
  let stopTurns: (() => void) | undefined;
  let clearing: Promise<void> | undefined;

  function openStorage() {
    const follow = (id: string) =>
      void (id === ENDED ? cache.queryClient.resetQueries({ queryKey: LIST_KEY }) : clear());
    const stops = [connectStorage(services), vault.subscribe('reset', follow)];
    stopStorage = () => stops.forEach((stop) => stop());
    store.setState(({ storageEpoch = 0 }) => ({ started: true, storageEpoch: storageEpoch + 1 }));
  }

  function open() {
    if (users.size === 0 || store.getState().started || clearing) return;
    calls.open();
    openStorage();
    stopTurns = connectTurns(services, tools);
  }

  function close() {
    if (!store.getState().started) return;
    calls.close();
    stopTurns?.();
    stopStorage?.();
    store.setState({ started: false });
  }

  async function forget(between?: () => Promise<unknown>) {
    close();
    // Requests that were just ended have their last word first.
    await sleep(0);
    store.setState({
      turns: [],
      resets: (store.getState().resets ?? 0) + 1,
      failures: new Map(),
      conversationKey: settings().conversationKey || undefined,
    });
    drafts.clear();
    for (const collection of Object.values(records)) collection.forget();
    vault.open(settings().storage);
    vault.clear();
    await Promise.all([cache.queryClient.resetQueries(), between?.()]);
  }

  function clear(between?: () => Promise<unknown>) {
    const leaves = store.getState().conversationKey !== undefined && !settings().conversationKey;
    return (clearing ??= forget(between).finally(() => {
      clearing = undefined;
      open();
      if (leaves) settings().onConversationChange?.(undefined);
    }));
  }

  return {
    start: () => {
      const user = {};
      users.add(user);
      open();
      // Later, since StrictMode stops and starts again at once.
      return () => (users.delete(user), queueMicrotask(() => users.size === 0 && close()));
    },

    /** Moves the records to the storage that is now chosen, and clears the old one. */
    moveFrom: (previous: StorageOption) => {
      if (!store.getState().started && !clearing) return;
      if (!clearing) stopStorage?.();
      vault.clear();
      attachments.moveBytesFrom(previous);
      if (clearing) return vault.open(settings().storage);
      store.setState({ started: false });
      openStorage();
    },

    reset: async () => {
      const { backend, requestTimeoutMs } = settings();
      // One that only follows another tab's ends no identity.
      while (clearing) await clearing.catch(() => {});
      if (!store.getState().started) {
        vault.open(settings().storage);
        turns.pullAll();
        records.attachments.pullAll();
      }
      const hadFiles = attachments.any();
      vault.write('reset', '', {});
      // Before the chat starts again, so that nothing more is asked under the old identity.
      await clear(() =>
        Promise.all([
          hadFiles && attachments.sweep(),
          backend.endSession?.({ signal: AbortSignal.timeout(requestTimeoutMs) }),
        ]),
      );
      // Other tabs started again sooner, and may have read the old identity's list.
      vault.write('reset', ENDED, {});
      vault.remove('reset', ENDED);
    },
  };
}
