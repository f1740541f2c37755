import type { GetSettings } from '../options.ts';
import { newId, onPage, sleep } from '../platform.ts';
import type { RecordStorage } from './record-storage.ts';

const LEASE_MS = 3_000;
/** Long enough for one tab's write to reach the others. */
const PROPAGATION_MS = 60;
const RETRY_MS = 1_000;

export type Release = () => void;

/** Takes a lock that ends with its tab, or gives nothing if another tab has it. */
export type TryLock = (name: string) => Promise<Release | undefined>;

export function createLocks({
  storage,
  settings,
}: {
  storage: RecordStorage;
  settings: GetSettings;
}): TryLock {
  function webLock(name: string) {
    return new Promise<Release | undefined>((resolve, reject) => {
      // The browser holds the lock until the promise that this function returns is resolved.
      const hold = (lock: Lock | null) =>
        lock ? new Promise<void>((release) => resolve(release)) : resolve(undefined);
      const fullName = `turnwise:${storage.scopes.current}:${name}`;
      navigator.locks.request(fullName, { ifAvailable: true }, hold).catch(reject);
    });
  }

  /** For plain http, which has no Web Locks: the last tab to write holds the lease. */
  async function lease(name: string) {
    const owner = newId();
    const renew = () => storage.write('lock', name, { owner, until: Date.now() + LEASE_MS });
    function isTaken() {
      const lock = storage.read('lock', name);
      if (!lock || lock.owner === owner) return false;
      // A lease that ends further ahead than a lease can last was written before the clock was put back.
      const leftMs = lock.until - Date.now();
      return leftMs > 0 && leftMs <= 2 * LEASE_MS;
    }
    if (isTaken()) return undefined;
    if (renew()) await sleep(PROPAGATION_MS);
    if (isTaken()) return undefined;

    const timer = setInterval(renew, LEASE_MS / 3);
    const stopListening = onPage(['pagehide'], release);
    function release() {
      clearInterval(timer);
      stopListening();
      if (!isTaken()) storage.remove('lock', name);
    }
    return release;
  }

  return async (name) => {
    if (!storage.isShared()) return () => {};
    if (settings().storage !== 'local' || !navigator.locks) return lease(name);
    // Web Locks refuse a sandboxed frame.
    return webLock(name).catch(() => lease(name));
  };
}

interface Abandoned {
  /** The lock that a tab holds while it does the work. */
  lockName: string;
  /** Whether the records say that another tab is at work. */
  isUnderWay: () => boolean;
  /** Called under the lock. It must make `isUnderWay` false. */
  onAbandoned: () => void;
}

/** Watches work that another tab began. If its lock comes free before the work is done, that tab has gone. */
export async function watchForAbandonment(
  tryLock: TryLock,
  { lockName, isUnderWay, onAbandoned }: Abandoned,
) {
  while (isUnderWay()) {
    const release = await tryLock(lockName);
    // With the lock free, the other tab's last write may still be on its way.
    await sleep(release ? PROPAGATION_MS : RETRY_MS);
    if (release && isUnderWay()) onAbandoned();
    release?.();
  }
}
