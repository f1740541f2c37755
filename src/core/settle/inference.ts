// Inference from the order of the history, for servers that report only their latest run's status.
// A turn whose run can be looked up never comes here.
import { hasEnded } from '../conversation.ts';
import { isIntact, mayBeQuestion, runAnswering } from '../history/positions.ts';
import type { TurnRecord } from '../turn.ts';
import { observe, type Observation, type Read } from './observe.ts';
import { conclude, giveUp, noteCompletion, outcomeOf, runEvidenceOf, withRun, type Rules } from './rule.ts';

/** Nothing was under way at the send, and the turn's question is the first since. So the next run is its own. */
function hadCleanStart(turn: TurnRecord, { question, added, state }: Observation): boolean {
  return (
    turn.baseline?.atRest === true &&
    question !== undefined &&
    added.find(mayBeQuestion) === question &&
    isIntact(turn, state.messages)
  );
}

/** Gives a turn that has no run id the run that answers its question, where that is safe. */
export function adoptRun(turn: TurnRecord, read: Read): TurnRecord {
  if (turn.runIds.length > 0) return turn;
  const seen = observe(turn, read);
  const runId = seen.question && runAnswering(seen.question, seen.state);
  if (runId === undefined || read.turns.some((other) => other.runIds.includes(runId))) return turn;
  if (runId === turn.possibleRunId) return withRun(turn, runId);
  if (turn.possibleRunId !== undefined || !hadCleanStart(turn, seen)) return turn;
  return { ...turn, runIds: [runId], adopted: true };
}

/** The latest run's status, if that run is the turn's own: it ran, no question followed, and all is idle. */
function ownLatestStatus(turn: TurnRecord, seen: Observation) {
  const { idle, question, nextQuestion, lastReply, startedAt, state } = seen;
  // A read that began before the run was seen may show the idle gap before it, with the previous run's status.
  const ran = lastReply !== undefined || (turn.ranAt !== undefined && startedAt > turn.ranAt);
  return idle && ran && question && !nextQuestion ? state.lastRunStatus : undefined;
}

/** Remembers a completion whose reply is not whole yet, for the rule `reply-judged`. */
export function inferCompletion(turn: TurnRecord, seen: Observation, now: number): TurnRecord {
  return ownLatestStatus(turn, seen) === 'completed' ? noteCompletion(turn, runEvidenceOf(turn), now) : turn;
}

export const INFERENCE_RULES: Rules<Observation> = {
  'latest-run-is-own': (turn, seen) => {
    const status = ownLatestStatus(turn, seen);
    if (!hasEnded(status) || turn.completion) return undefined;
    return outcomeOf(turn, { status, evidence: runEvidenceOf(turn), reply: seen.lastReply });
  },

  /** The run was never seen, but the last status changed. A completion is not inferred so: it needs a reply. */
  'ended-badly-between-reads': (turn, seen) => {
    const status = seen.state.lastRunStatus;
    if (!hasEnded(status) || status === 'completed' || status === turn.baseline?.lastRunStatus)
      return undefined;
    const isOwn = seen.idle && !seen.nextQuestion && !turn.completion && hadCleanStart(turn, seen);
    return isOwn ? conclude(turn, status, 'position') : undefined;
  },

  /** A newer run has overwritten this run's status, so waiting cannot help. */
  superseded: (turn, { nextQuestion, turns }) => {
    if (turn.ranAt === undefined || !nextQuestion || turn.completion) return undefined;
    if (turn.lastReplyId === undefined) return giveUp(turn, 'delivered');
    const nextIsOurs = turns.some((other) => other.question?.id === nextQuestion.id);
    return giveUp(turn, nextIsOurs ? 'followed' : 'superseded');
  },
};
