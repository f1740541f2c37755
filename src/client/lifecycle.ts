import type { Requests } from './backend/requests.ts';
import type { GetSettings } from './options.ts';
import { stopAll, type Stop } from './platform.ts';
import type { RecordStorage } from './storage/record-storage.ts';
import type { ChatStore } from './store.ts';

export type Lifecycle = ReturnType<typeof createLifecycle>;

interface Needs {
  store: ChatStore;
  storage: RecordStorage;
  requests: Requests;
  settings: GetSettings;
  /** Merges each kind of record with the storage that has just been opened, and follows its changes. */
  connectRecords: () => Stop[];
  /** Starts polling, and all else that runs for as long as the client does. */
  startWork: () => Stop[];
}

/** Starts and stops a client. It runs while anyone has started it, except during a pause. */
export function createLifecycle({ store, storage, requests, settings, connectRecords, startWork }: Needs) {
  const starters = new Set<object>();
  let isPaused = false;
  let disconnectRecords: Stop | undefined;
  let stopWork: Stop | undefined;

  function openStorage() {
    storage.open(settings().storage);
    disconnectRecords = stopAll(connectRecords());
    store.setState(({ storageCount }) => ({ started: true, storageCount: storageCount + 1 }));
  }

  function open() {
    if (starters.size === 0 || store.getState().started || isPaused) return;
    requests.open();
    openStorage();
    stopWork = stopAll(startWork());
  }

  function close() {
    if (!store.getState().started) return;
    requests.close();
    stopWork?.();
    disconnectRecords?.();
    store.setState({ started: false });
  }

  return {
    start: (): Stop => {
      const starter = {};
      starters.add(starter);
      open();
      return () => {
        starters.delete(starter);
        // Later, since StrictMode stops and starts again at once.
        queueMicrotask(() => {
          if (starters.size === 0) close();
        });
      };
    },

    pause() {
      isPaused = true;
      close();
    },

    resume() {
      isPaused = false;
      open();
    },

    /** Clears the storage in use and goes on in the one that is now chosen. Tells whether there was any to leave. */
    switchStorage(): boolean {
      if (isPaused) {
        storage.clear();
        storage.open(settings().storage);
        return true;
      }
      if (!store.getState().started) return false;
      disconnectRecords?.();
      storage.clear();
      store.setState({ started: false });
      openStorage();
      return true;
    },
  };
}
