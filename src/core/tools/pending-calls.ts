import { isRunActive, mayBeQuestion } from '../history/positions.ts';
import type { ConversationState, PendingCall } from '../conversation.ts';
import { isFinal, type TurnRecord } from '../turn.ts';

/** The calls that a run waits for. */
export interface Waiting {
  runId: string;
  calls: readonly PendingCall[];
  /** The turn that the run answers, if this browser submitted it. */
  turn?: TurnRecord;
}

/** A queued turn may never learn its run's id, but an active run answers the newest question. */
export function turnOfActiveRun(
  state: ConversationState,
  turns: readonly TurnRecord[],
): TurnRecord | undefined {
  if (!state.activeRun) return undefined;
  const named = turns.find((turn) => isRunActive(turn, state));
  if (named) return named;
  const newest = state.messages.findLast(mayBeQuestion);
  return turns.find(
    ({ question, runIds, baseline, status }) =>
      question?.sure &&
      question.id === newest?.id &&
      runIds.length === 0 &&
      baseline?.activeRunId !== state.activeRun?.id &&
      !isFinal({ status }),
  );
}

/** The calls that are pending now. Those that a response listed count until the next read. */
export function findWaiting(
  state: ConversationState | undefined,
  turns: readonly TurnRecord[],
): Waiting | undefined {
  const answered = turns.findLast((turn) => turn.status === 'needs-action' && turn.evidence === 'response');
  const answeredRunId = answered?.runIds.at(-1);
  if (answered?.round && answeredRunId !== undefined) {
    return { runId: answeredRunId, calls: answered.round.pending, turn: answered };
  }
  const { id, pending } = state?.activeRun ?? {};
  if (!state || id === undefined || !pending?.length) return undefined;
  return { runId: id, calls: pending, turn: turnOfActiveRun(state, turns) };
}
