import { settleTurn } from '../../core/settle/settle-turn.ts';
import type { TurnRecord } from '../../core/turn.ts';
import type { Context } from '../context.ts';
import { PROPAGATION_MS } from '../storage/locks.ts';
import { sleep } from '../platform.ts';

const CHECK_EVERY_MS = 1_000;
const failure = {
  cause: 'interrupted',
  detail: 'The page was closed while the message was being sent.',
} as const;

/** Settles `sending` turns whose tab has gone, which shows in its lock being free. */
export function watchOrphans({ store, turns, tryLock, ownTurns }: Context): () => void {
  const watched = new Set<string>();
  let stopped = false;

  async function watch({ id, sentFrom }: TurnRecord) {
    watched.add(id);
    while (!stopped && turns.get(id)?.status === 'sending') {
      const release = await tryLock(sentFrom);
      // The sender's last write may still be on its way.
      await sleep(release ? PROPAGATION_MS : CHECK_EVERY_MS);
      if (release && !stopped) {
        turns.pull([id]);
        turns.update(id, (turn) => settleTurn(turn, { type: 'send-failed', failure }, Date.now()));
      }
      release?.();
    }
    watched.delete(id);
  }

  function check() {
    for (const turn of store.getState().turns) {
      if (turn.status === 'sending' && !watched.has(turn.id) && !ownTurns.has(turn.id)) void watch(turn);
    }
  }

  check();
  const unsubscribe = store.subscribe(check);
  return () => {
    stopped = true;
    unsubscribe();
  };
}
