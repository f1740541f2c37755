import { newId, onPage, sleep } from '../platform.ts';
import type { Vault } from '../vault.ts';

const LEASE_MS = 3_000;
/** Long enough for one tab's write to reach the others. */
export const PROPAGATION_MS = 60;

type Release = () => void;

/** Takes a lock that ends with its tab, or gives nothing if another tab has it. */
export type TryLock = (name: string) => Promise<Release | undefined>;

export function createLocks(scope: string, vault: Vault, spansTabs: () => boolean): TryLock {
  function webLock(name: string) {
    return new Promise<Release | undefined>((resolve, reject) => {
      const hold = (lock: Lock | null) =>
        lock ? new Promise<void>((release) => resolve(release)) : resolve(undefined);
      navigator.locks.request(`turnwise:${scope}:${name}`, { ifAvailable: true }, hold).catch(reject);
    });
  }

  /** For plain http, which has no Web Locks: the last tab to write holds the lease. */
  async function lease(name: string) {
    const owner = newId();
    const isTaken = () => {
      const lock = vault.read('lock', name);
      return lock !== undefined && lock.owner !== owner && lock.until > Date.now();
    };
    const renew = () => vault.write('lock', name, { owner, until: Date.now() + LEASE_MS });
    if (isTaken()) return undefined;
    if (renew()) await sleep(PROPAGATION_MS);
    if (isTaken()) return undefined;

    const timer = setInterval(renew, LEASE_MS / 3);
    const stopListening = onPage(['pagehide'], release);
    function release() {
      clearInterval(timer);
      stopListening();
      if (!isTaken()) vault.remove('lock', name);
    }
    return release;
  }

  return async (name) => {
    if (!vault.isShared()) return () => {};
    // Web Locks refuse a sandboxed frame.
    return spansTabs() && navigator.locks ? webLock(name).catch(() => lease(name)) : lease(name);
  };
}
