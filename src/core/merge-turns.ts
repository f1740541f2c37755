import { isFinal, type TurnRecord } from './turn.ts';

/** How far a copy has come. A turn never goes back a stage, whatever a slower tab writes. */
function stage(turn: TurnRecord): number {
  if (isFinal(turn)) return 4;
  if (turn.baseline) return turn.status === 'sending' ? 2 : 3;
  return turn.status === 'sending' ? 0 : 1;
}

/** Joins two tabs' copies of one turn. More evidence wins, and both tabs reach the same result. */
export function mergeTurns(a: TurnRecord, b: TurnRecord): TurnRecord {
  const lead = stage(a) - stage(b) || a.revision - b.revision || (a.status < b.status ? -1 : 1);
  const [winner, other] = lead > 0 ? [a, b] : [b, a];
  const run =
    winner.runIds.length === 0 || (winner.adopted && !other.adopted && other.receipt) ? other : winner;
  return {
    ...winner,
    conversationKey: winner.conversationKey ?? other.conversationKey,
    receipt: winner.receipt ?? other.receipt,
    dismissed: winner.dismissed ?? other.dismissed,
    sentAgain: winner.sentAgain ?? other.sentAgain,
    // What was seen of a run goes with its id.
    ...(run.runIds.length > 0 && !isFinal(winner)
      ? { runIds: run.runIds, adopted: run.adopted, ranAt: run.ranAt, completion: run.completion }
      : undefined),
  };
}
