import type { Observation } from './observe.ts';
import { isFinal, type TurnEvidence, type TurnReason, type TurnRecord, type TurnStatus } from '../turn.ts';

/** Reads to attempt in the second half of the wait, so that a laptop that wakes looks before it gives up. */
const LEAST_READS = 3;

export interface Patience {
  now: number;
  ms: number;
}

/** Gives a status that rests on evidence, which ends any wait. */
export function conclude(
  turn: TurnRecord,
  status: TurnStatus,
  evidence: TurnEvidence,
  reason?: TurnReason,
): TurnRecord {
  // An error met on the way is out of date, unless it is the server's own word on the run.
  const detail = evidence === 'response' || evidence === 'run-lookup' ? turn.detail : undefined;
  const over = isFinal({ status }) && { round: undefined, stop: undefined };
  return { ...turn, ...over, status, reason, evidence, detail, wait: undefined };
}

export function giveUp(turn: TurnRecord, reason: TurnReason<'unknown'>): TurnRecord {
  return { ...turn, status: 'unknown', reason, evidence: undefined, wait: undefined };
}

/** Moves the bounded wait on after a read that settled nothing. */
export function keepWaiting(
  turn: TurnRecord,
  seen: Observation,
  isNews: boolean,
  patience: Patience,
): TurnRecord {
  if (turn.status === 'sending') return turn;
  const delivered = turn.question?.sure || turn.ranAt !== undefined;
  if (turn.refusal && !turn.receipt && !delivered && !turn.question)
    return weighRefusal(turn, seen, patience);

  const doubt = doubtOf(turn, seen);
  const regained = turn.reason === 'no-contact';
  if (turn.status === 'unknown' && (turn.dismissed || !(isNews || regained))) return giveUp(turn, doubt);

  const fresh = isNews || regained ? { ...turn, wait: undefined } : turn;
  const behindAnotherRun = !seen.idle && turn.ranAt === undefined && !turn.completion;
  if (!behindAnotherRun) return tick(fresh, doubt, patience);
  if (turn.receipt === 'queued' && !delivered) return conclude(turn, 'queued', 'response');
  return { ...(isPatient(turn) ? turn : checking(turn, doubt)), wait: undefined };
}

/** Moves the bounded wait on after a read that failed. */
export function waitWithoutContact(turn: TurnRecord, patience: Patience): TurnRecord {
  const { status } = turn;
  if (isFinal(turn) || status === 'sending' || status === 'not-sent' || status === 'unknown') return turn;
  return tick(turn, 'no-contact', patience);
}

function weighRefusal(turn: TurnRecord, seen: Observation, patience: Patience): TurnRecord {
  const { cause, detail } = turn.refusal!;
  // "Busy" from a conversation that looks idle may be the idle gap after this turn's own first copy.
  const unexplained = cause === 'busy' && seen.idle && turn.status === 'checking';
  const waited = unexplained ? tick(turn, 'no-response', patience) : undefined;
  if (waited?.status === 'checking') return waited;
  return conclude({ ...turn, detail }, 'not-sent', 'response', cause);
}

function tick(turn: TurnRecord, doubt: TurnReason<'checking'>, { now, ms }: Patience): TurnRecord {
  const since = Math.min(turn.wait?.since ?? now, now);
  const halfWay = now - since >= ms / 2;
  const reads = halfWay ? Math.min((turn.wait?.reads ?? 0) + 1, LEAST_READS) : 0;
  if (now - since >= ms && reads === LEAST_READS) return giveUp(turn, doubt);
  // One failed read is no reason to doubt a run; a read that shows it gone is.
  const calm = !halfWay && (doubt === 'no-contact' || (isPatient(turn) && doubt !== 'reply-shown'));
  return { ...(calm ? turn : checking(turn, doubt)), wait: { since, reads } };
}

/** A server that has just taken a message may look idle for a while. */
function isPatient(turn: TurnRecord): boolean {
  // A question that is in the history has left the queue.
  return (
    (turn.status === 'accepted' || (turn.status === 'queued' && !turn.question?.sure)) &&
    turn.ranAt === undefined
  );
}

function checking(turn: TurnRecord, reason: TurnReason<'checking'>): TurnRecord {
  return { ...turn, status: 'checking', reason, evidence: undefined };
}

function doubtOf(turn: TurnRecord, { answers }: Observation): TurnReason<'checking'> {
  // With no run id, as after a queued send, a reply under the question is shown though it cannot be tied to it.
  const answered =
    turn.runIds.length === 0 &&
    answers.some(({ role, runId }) => role === 'assistant' && runId !== turn.baseline?.activeRunId);
  if (turn.lastReplyId !== undefined || answered) return 'reply-shown';
  if (turn.question?.sure || turn.ranAt !== undefined || turn.completion) return 'delivered';
  return turn.receipt && !turn.question ? 'not-in-history' : 'no-response';
}
