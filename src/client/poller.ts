import { focusManager, QueryObserver } from '@tanstack/react-query';
import { holdsSend } from '../core/turn.ts';
import type { Context } from './context.ts';
import { queryKeyOf, type HistoryCache } from './history-cache.ts';
import { onPage } from './platform.ts';
import { pollDelay } from './poll-delay.ts';
import type { Reader } from './reader.ts';

export type Poller = ReturnType<typeof createPoller>;

/** Runs one query for the conversation on screen, and one for each that has a turn holding the send. */
export function createPoller({ store, turns, settings }: Context, cache: HistoryCache, reader: Reader) {
  const polls = new Map<string, ReturnType<typeof poll>>();

  const queryOf = (key: string | undefined) => ({
    queryKey: queryKeyOf(key),
    queryFn: async () => (await reader.read(key!), cache.snapshot(key)!),
  });

  function poll(key: string) {
    const observer = new QueryObserver(cache.queryClient, {
      ...queryOf(key),
      refetchOnMount: 'always',
      refetchOnWindowFocus: 'always',
      refetchOnReconnect: 'always',
    });
    const refetch = () => void observer.refetch({ cancelRefetch: false });
    let timer: ReturnType<typeof setTimeout> | undefined;

    // Query's own interval does not run without a window, and a client can also serve a Node program.
    function schedule() {
      clearTimeout(timer);
      const active = cache.state(key)?.activeRun !== undefined;
      const delay = pollDelay(settings(), reader.linkOf(key), turns.in(key), active, Date.now());
      timer = setTimeout(
        () => (focusManager.isFocused() || turns.in(key).some(holdsSend)) && refetch(),
        delay,
      );
    }

    const unsubscribe = observer.subscribe(schedule);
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
    for (const key of keys) if (key !== undefined && !polls.has(key)) polls.set(key, poll(key));
  }

  function follow() {
    const { conversationKey, turns: all } = store.getState();
    keepPolling(new Set([conversationKey, ...all.filter(holdsSend).map((turn) => turn.conversationKey)]));
  }

  return {
    queryOf,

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
      const stopFollowing = store.subscribe(follow);
      const stopListening = onPage(['focus', 'resume'], () => polls.forEach(({ refetch }) => refetch()));
      return () => {
        stopFollowing();
        stopListening();
        keepPolling(new Set());
        cache.queryClient.unmount();
      };
    },
  };
}
