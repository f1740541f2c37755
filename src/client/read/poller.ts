import { focusManager, onlineManager } from '@tanstack/react-query';
import { holdsSend } from '../../core/turn.ts';
import type { Context } from '../context.ts';
import { queryKeyOf, type HistoryCache } from '../history-cache.ts';
import { onPage } from '../platform.ts';
import { pollDelay } from '../poll-delay.ts';
import type { Reader } from './reader.ts';

export type Poller = ReturnType<typeof createPoller>;

/** Runs one query for the conversation on screen, and one for each that has a turn holding the send. */
export function createPoller({ store, turns, settings }: Context, cache: HistoryCache, reader: Reader) {
  const polls = new Map<string, ReturnType<typeof poll>>();

  // No `QueryObserver`: it would add a fifth to Query's weight, for a timer that cannot be used here.
  function poll(key: string) {
    const query = {
      queryKey: queryKeyOf(key),
      // At zero, a clock that is put back would make the last read fresh, and polling would end.
      staleTime: -Infinity,
      queryFn: async () => (await reader.read(key), cache.snapshot(key)!),
    };
    // It joins a read that is under way. The reader reports a failure.
    const refetch = () => void cache.queryClient.fetchQuery(query).catch(() => {});
    let timer: ReturnType<typeof setTimeout> | undefined;

    // Query's interval does not run without a window, and a client can also serve a Node program.
    function schedule() {
      clearTimeout(timer);
      const active = cache.state(key)?.activeRun !== undefined;
      const delay = pollDelay(settings(), reader.linkOf(key), turns.in(key), active, Date.now());
      timer = setTimeout(
        () => (focusManager.isFocused() || turns.in(key).some(holdsSend)) && refetch(),
        delay,
      );
    }

    const unsubscribe = cache.subscribe(key, schedule);
    refetch();
    return {
      refetch,
      schedule,
      stop() {
        unsubscribe();
        clearTimeout(timer);
        reader.forget(key);
      },
    };
  }

  function keepPolling(keys: ReadonlySet<string | undefined>) {
    for (const [key, running] of polls) if (!keys.has(key) && polls.delete(key)) running.stop();
    for (const key of keys)
      if (key !== undefined && !polls.has(key)) {
        polls.set(key, poll(key));
        cache.trim(keys);
      }
  }

  function follow() {
    const { conversationKey, turns: all } = store.getState();
    keepPolling(new Set([conversationKey, ...all.filter(holdsSend).map((turn) => turn.conversationKey)]));
  }

  return {
    /** Reads now, without waiting for a slower read that began before the news. Tells whether it worked. */
    async readNow(key: string): Promise<boolean> {
      const worked = await reader.read(key).then(
        () => true,
        () => false,
      );
      polls.get(key)?.schedule();
      return worked;
    },

    connect() {
      cache.queryClient.mount();
      follow();
      const readAll = (due = true) => due && polls.forEach(({ refetch }) => refetch());
      const stops = [
        store.subscribe(follow),
        onPage(['focus', 'resume'], readAll),
        focusManager.subscribe(readAll),
        onlineManager.subscribe(readAll),
      ];
      return () => {
        stops.forEach((stop) => stop());
        keepPolling(new Set());
        cache.queryClient.unmount();
      };
    },
  };
}
