import { turnOfActiveRun } from '../../core/tools/pending-calls.ts';
import { isFinal, type TurnRecord } from '../../core/turn.ts';
import type { ConversationState } from '../../core/conversation.ts';
import type { Services } from './deliver.ts';

/** The turn that Stop would stop, with its run. Someone else's run is not ours to stop. */
export function findStoppable(state: ConversationState | undefined, turns: readonly TurnRecord[]) {
  const active = state && turnOfActiveRun(state, turns);
  const turn =
    active ??
    turns.find(({ status, runIds }) => runIds[0] && ['accepted', 'running', 'needs-action'].includes(status));
  const runId = turn?.runIds.at(-1) ?? state?.activeRun?.id;
  return turn && !isFinal(turn) && runId !== undefined ? { turn, runId } : undefined;
}

/** Asks the server to stop. The turn's status changes only with what the server then reports. */
export async function stop({ turns, cache, calls, poller, settings }: Services, key: string): Promise<void> {
  const { backend, requestTimeoutMs } = settings();
  const found = findStoppable(cache.state(key), turns.in(key));
  if (!found || !backend.cancel) return;
  const mark = (stop: TurnRecord['stop']) =>
    turns.update(found.turn.id, (turn) => (isFinal(turn) ? turn : { ...turn, stop }));
  mark('requested');
  await calls
    .make(requestTimeoutMs, async (call) => backend.cancel?.(key, found.runId, call))
    .catch(() => mark('unconfirmed'));
  await poller.readNow(key);
}
