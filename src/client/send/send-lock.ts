import type { HoldReason } from '../../core/gate.ts';
import type { TurnRecord } from '../../core/turn.ts';
import type { Stop } from '../platform.ts';
import { watchForAbandonment, type TryLock } from '../storage/locks.ts';
import type { TurnStore } from '../storage/turn-store.ts';
import type { ChatStore } from '../store.ts';

/** Saves a new turn and gives it, or gives the reason why there is none. */
type Admit = () => Promise<TurnRecord | HoldReason> | TurnRecord | HoldReason;

export type SendLock = ReturnType<typeof createSendLock>;

const PAGE_CLOSED = {
  cause: 'interrupted',
  detail: 'The page was closed while the message was being sent.',
} as const;

/**
 * One lock for each conversation. It makes passing the gate and saving the turn one step across tabs. The sender
 * holds it for as long as the turn is `sending`, which tells other tabs that the sender is still there.
 */
export function createSendLock({
  store,
  turns,
  tryLock,
}: {
  store: ChatStore;
  turns: TurnStore;
  tryLock: TryLock;
}) {
  /** The locks that this client holds or is asking for. */
  const claimed = new Set<string>();

  async function admitUnderLock(conversationKey: string | undefined, admit: Admit) {
    const name = conversationKey ?? '';
    if (claimed.has(name)) return 'turn-open';
    claimed.add(name);
    const { resetCount } = store.getState();
    const release = await tryLock(name);
    function unlock() {
      release?.();
      claimed.delete(name);
    }

    async function decide() {
      // What was asked before a sign-out must not be sent as the next person.
      if (store.getState().resetCount !== resetCount) return 'starting';
      turns.pullAll();
      return release ? admit() : 'other-tab';
    }
    const turn = await decide();
    if (typeof turn === 'string') {
      unlock();
      return turn;
    }
    const unsubscribe = turns.subscribe(() => {
      if (turns.get(turn.id)?.status === 'sending') return;
      unsubscribe();
      unlock();
    });
    return turn;
  }

  /** Settles `sending` turns whose tab has gone. */
  function watchOrphans(): Stop {
    const watched = new Set<string>();
    let isStopped = false;

    async function watch({ id, sentFrom }: TurnRecord) {
      watched.add(id);
      await watchForAbandonment(tryLock, {
        lockName: sentFrom,
        isUnderWay: () => !isStopped && turns.get(id)?.status === 'sending',
        onAbandoned() {
          turns.pull([id]);
          turns.settle(id, { type: 'send-failed', failure: PAGE_CLOSED });
        },
      });
      watched.delete(id);
    }

    function check() {
      for (const turn of turns.all()) {
        if (turn.status === 'sending' && !turns.isOwn(turn.id) && !watched.has(turn.id)) void watch(turn);
      }
    }

    check();
    const unsubscribe = turns.subscribe(check);
    return () => {
      isStopped = true;
      unsubscribe();
    };
  }

  return { admitUnderLock, watchOrphans };
}
