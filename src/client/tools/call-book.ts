import { recordIdOf, type CallAddress, type CallRecord } from '../../core/tools/call-record.ts';
import { findWaiting } from '../../core/tools/pending-calls.ts';
import type { Services } from '../send/deliver.ts';

const MOST_CALLS = 200;
/** Outlasts the time that a write takes to reach other tabs. */
const LINGER_MS = 500;

export type CallBook = ReturnType<typeof createCallBook>;

/** The records of calls, and the lock under which one tab at a time changes each. */
export function createCallBook({ records, cache, turns, tryLock, calls }: Services) {
  const busy = new Set<string>();
  const held = new Map<string, { release: () => void; timer?: ReturnType<typeof setTimeout> }>();
  const waitingIn = (key: string) => findWaiting(cache.state(key), turns.in(key));

  /** The call, if the server still waits for it. */
  function pending({ conversationKey, runId, callId }: CallAddress) {
    const waiting = waitingIn(conversationKey);
    return waiting?.runId === runId ? waiting.calls.find(({ id }) => id === callId) : undefined;
  }

  /** Records that left storage while their calls waited, as when a page clears it. Without them, handlers would run again. */
  const lost = new Map<string, CallRecord>();
  records.calls.store.subscribe((now, before) => {
    for (const [id, record] of before) if (!now.has(id) && pending(record)) lost.set(id, record);
    if (!calls.isOpen()) lost.clear();
  });

  return {
    waitingIn,
    pending,
    get(address: CallAddress) {
      const id = recordIdOf(address);
      const stored = records.calls.get(id);
      const kept = lost.get(id);
      lost.delete(id);
      if (!stored && kept) records.calls.set(id, kept);
      return stored ?? kept;
    },
    isBusy: (address: CallAddress) => busy.has(recordIdOf(address)),

    /** Tells whether it was stored. */
    write(record: Omit<CallRecord, 'at'>): boolean {
      const written = records.calls.set(recordIdOf(record), { ...record, at: Date.now() });
      // A call that lost its record while its run goes on would run again.
      const isLive = ({ conversationKey, runId }: CallRecord) =>
        runId === record.runId || runId === cache.state(conversationKey)?.activeRun?.id;
      const most = MOST_CALLS + records.calls.all().filter(isLive).length;
      records.calls.trim(most, (each) => (isLive(each) ? Number.MAX_SAFE_INTEGER : each.at));
      return written;
    },

    /** Runs `work` unless this or another tab is at work on the call. Tells whether it did. */
    async exclusively(address: CallAddress, work: () => Promise<void> | void): Promise<boolean> {
      const id = recordIdOf(address);
      if (busy.has(id)) return false;
      busy.add(id);
      clearTimeout(held.get(id)?.timer);
      const release = held.get(id)?.release ?? (await tryLock(`call:${id}`));
      try {
        if (release && calls.isOpen()) await work();
      } finally {
        busy.delete(id);
        if (release)
          held.set(id, { release, timer: setTimeout(() => (held.delete(id), release()), LINGER_MS) });
      }
      return release !== undefined;
    },
  };
}
