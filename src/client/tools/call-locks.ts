import { recordIdOf, type CallAddress } from '../../core/tools/call-record.ts';
import type { Requests } from '../backend/requests.ts';
import type { Release, TryLock } from '../storage/locks.ts';
import type { CallRecords } from './call-records.ts';

/** A lock is kept this long after the work, which outlasts the time that a write takes to reach other tabs. */
const LINGER_MS = 500;

export type CallLocks = ReturnType<typeof createCallLocks>;

/** One lock for each call, under which one tab at a time changes its record. */
export function createCallLocks({
  records,
  tryLock,
  requests,
}: {
  records: CallRecords;
  tryLock: TryLock;
  requests: Requests;
}) {
  const busy = new Set<string>();
  const lingering = new Map<string, { release: Release; timer: ReturnType<typeof setTimeout> }>();

  function releaseSoon(address: CallAddress, release: Release) {
    const id = recordIdOf(address);
    const timer = setTimeout(() => {
      lingering.delete(id);
      // Storage says that the handler still runs. With the lock free, other tabs would take it for abandoned.
      const record = requests.isOpen() ? records.get(address) : undefined;
      if (record && records.isUnsaved(record)) releaseSoon(address, release);
      else release();
    }, LINGER_MS);
    lingering.set(id, { release, timer });
  }

  return {
    isBusy: (address: CallAddress) => busy.has(recordIdOf(address)),

    /** Runs `work` unless this or another tab is at work on the call. Tells whether it got the lock. */
    async withLock(address: CallAddress, work: () => Promise<void> | void): Promise<boolean> {
      const id = recordIdOf(address);
      if (busy.has(id)) return false;
      busy.add(id);
      const held = lingering.get(id);
      lingering.delete(id);
      clearTimeout(held?.timer);
      const release = held?.release ?? (await tryLock(`call:${id}`));
      try {
        if (release && requests.isOpen()) await work();
      } finally {
        busy.delete(id);
        if (release) releaseSoon(address, release);
      }
      return release !== undefined;
    },
  };
}
