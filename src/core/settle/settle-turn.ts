import { runAnswering } from './claim-questions.ts';
import { hasEnded, type EndedRunStatus, type RunReport } from '../conversation.ts';
import { isRefusal, type Failure } from '../failure.ts';
import { flawOf, hasContent, indexAfter, type Message } from '../message.ts';
import { observe, type Observation, type Read } from './observe.ts';
import { isFinal, type TurnEvidence, type TurnRecord } from '../turn.ts';
import { conclude, giveUp, keepWaiting, waitWithoutContact, type Patience } from './wait.ts';

export type Evidence =
  /** The answer to this turn's send or to its tool results. */
  | { type: 'response'; report: RunReport }
  /** The send failed, or the tab that was making it has gone. */
  | { type: 'send-failed'; failure: Failure }
  | ({ type: 'read'; patienceMs: number } & Read)
  | { type: 'read-failed'; patienceMs: number };

/** The only way in which what the server says becomes a turn's status. */
export function settleTurn(turn: TurnRecord, evidence: Evidence, now: number): TurnRecord {
  if (evidence.type === 'send-failed') return afterFailedSend(turn, evidence.failure, now);
  // It never left the browser, so nothing on the server is about it.
  if (!turn.baseline) return turn;
  if (evidence.type === 'response') return afterResponse(turn, evidence.report, now);
  const patience = { now, ms: evidence.patienceMs };
  return evidence.type === 'read' ? afterRead(turn, evidence, patience) : waitWithoutContact(turn, patience);
}

function afterFailedSend(turn: TurnRecord, failure: Failure, now: number): TurnRecord {
  if (turn.status !== 'sending') return turn;
  const { cause, detail } = failure;
  if (!turn.baseline) return { ...turn, status: 'not-sent', reason: cause, detail };
  // Even a refusal waits for a read: it may answer a copy that the browser repeated by itself.
  const refusal = isRefusal(cause) ? { cause, detail } : undefined;
  return {
    ...turn,
    status: 'checking',
    reason: 'no-response',
    detail,
    refusal,
    wait: { since: now, reads: 0 },
  };
}

function afterResponse(before: TurnRecord, report: RunReport, now: number): TurnRecord {
  if (isFinal(before)) return before;
  const { status, possibleRunId } = report;
  const turn = {
    ...withRun(before, report.runId),
    possibleRunId,
    round: report.pending?.length ? { pending: report.pending, cursor: report.cursor } : before.round,
    receipt: status === 'queued' ? status : 'accepted',
  } as const;
  if (hasEnded(status)) {
    const { messages = [] } = report;
    const added = messages.slice(indexAfter(messages, before.baseline?.sequence));
    const reply = added.findLast((message) => message.role === 'assistant');
    const ended = end({ ...turn, detail: report.detail }, status, 'response', reply, now);
    return isFinal(ended)
      ? ended
      : conclude(ended, 'checking', 'response', reply ? 'reply-shown' : 'delivered');
  }
  // Reads made while the request was out know more than a mere receipt.
  if (status) return conclude(turn, status, 'response');
  return turn.status === 'sending' ? conclude(turn, 'accepted', 'response') : turn;
}

function withRun(turn: TurnRecord, runId: string | undefined): TurnRecord {
  // A queued or ignored send may be answered with the id of the run that is in its way.
  if (runId === undefined || runId === turn.baseline?.activeRunId) return turn;
  if (turn.runIds.includes(runId)) return { ...turn, adopted: undefined };
  if (!turn.adopted) return { ...turn, runIds: [...turn.runIds, runId] };
  // The server names another run than the one inferred, so what was seen of that one no longer counts.
  const forgotten = { ranAt: undefined, lastReplyId: undefined, completion: undefined, question: undefined };
  return { ...turn, ...forgotten, adopted: undefined, runIds: [runId] };
}

/** Applies a run's end. A completed run without a whole last reply stays open for `judgeReply`. */
function end(
  turn: TurnRecord,
  status: EndedRunStatus,
  evidence: TurnEvidence,
  reply: Message | undefined,
  now: number,
): TurnRecord {
  const flaw = reply && flawOf(reply);
  if (flaw === 'interrupted' && (status === 'completed' || status === 'cancelled')) {
    return conclude(turn, 'cancelled', evidence, flaw);
  }
  if (status !== 'completed') return conclude(turn, status, evidence);
  if (flaw) return conclude(turn, 'incomplete', evidence, flaw);
  if (reply && hasContent(reply) && reply.finishReason !== 'tool-calls' && !reply.unreadable) {
    return conclude(turn, 'completed', evidence);
  }
  return { ...turn, completion: turn.completion ?? { at: now, evidence } };
}

function afterRead(before: TurnRecord, read: Read, patience: Patience): TurnRecord {
  if (isFinal(before)) return { ...before, question: read.claim };
  const { now } = patience;
  const named = [...(read.run?.earlierRunIds ?? []), read.run?.runId];
  // A run that a look-up has found is as good as a receipt.
  const receipt = before.receipt ?? (read.run?.status || read.run?.runId ? 'accepted' : undefined);
  const adopted = adoptRun(named.reduce(withRun, { ...before, receipt }), read);
  const seen = observe(adopted, read);
  let turn = remember(adopted, seen, now);
  for (const rule of RULES) {
    const ruled = rule(turn, seen, now);
    if (ruled && (isFinal(ruled) || !ruled.completion)) return ruled;
    turn = ruled ?? turn;
  }
  const isNews =
    turn.question?.id !== before.question?.id ||
    turn.lastReplyId !== before.lastReplyId ||
    turn.completion !== before.completion;
  return keepWaiting(turn, seen, isNews, patience);
}

/** With no run id, a clean start tells which run answered the question. So does a possible id, borne out. */
function adoptRun(turn: TurnRecord, read: Read): TurnRecord {
  if (turn.runIds.length > 0) return turn;
  const { cleanStart, question, state } = observe(turn, read);
  if (!question) return turn;
  const runId = runAnswering(question, state);
  if (runId === undefined || read.turns.some((other) => other.runIds.includes(runId))) return turn;
  if (runId === turn.possibleRunId) return withRun(turn, runId);
  return cleanStart && turn.possibleRunId === undefined ? { ...turn, runIds: [runId], adopted: true } : turn;
}

function remember(turn: TurnRecord, { claim, active, lastOwn }: Observation, now: number): TurnRecord {
  const ranAt = turn.ranAt ?? (active || lastOwn ? now : undefined);
  return { ...turn, question: claim, ranAt, lastReplyId: lastOwn?.id ?? turn.lastReplyId };
}

type Rule = (turn: TurnRecord, seen: Observation, now: number) => TurnRecord | undefined;

const tiedBy = (turn: TurnRecord): TurnEvidence => (turn.adopted ? 'position' : 'run-id');

const lookUpSaysItEnded: Rule = (turn, { run, lastOwn }, now) =>
  hasEnded(run?.status)
    ? end({ ...turn, detail: run.detail }, run.status, 'run-lookup', lastOwn, now)
    : undefined;

const lastReplyWasInterrupted: Rule = (turn, { lastOwn }) =>
  lastOwn?.interrupted ? conclude(turn, 'cancelled', tiedBy(turn), 'interrupted') : undefined;

const itsRunIsActive: Rule = (turn, { active, state }) =>
  active && !turn.completion
    ? conclude(turn, state.activeRun?.pending?.length ? 'needs-action' : 'running', tiedBy(turn))
    : undefined;

const lookUpSaysItGoesOn: Rule = (turn, { run }) =>
  run?.status && !hasEnded(run.status) && !turn.completion
    ? conclude(turn, run.status, 'run-lookup')
    : undefined;

/** Every run follows its question, so the latest run is this one. */
const itRanAndNothingFollowed: Rule = (turn, seen, now) => {
  const status = seen.state.lastRunStatus;
  // Another run has carried it on, which only a look-up can tie to the turn.
  const lastReply = seen.answers.findLast(({ role }) => role === 'assistant');
  if (seen.canLookUp && lastReply && lastReply !== seen.lastOwn) return undefined;
  // An older snapshot may be from the idle gap before the run, and hold the previous run's status.
  const ran = seen.lastOwn !== undefined || (turn.ranAt !== undefined && seen.startedAt > turn.ranAt);
  return seen.idle && ran && seen.question && !seen.nextQuestion && hasEnded(status) && !turn.completion
    ? end(turn, status, tiedBy(turn), seen.lastOwn, now)
    : undefined;
};

/** A completion is never inferred this way: it needs a run to show for it. */
const itEndedBadlyBetweenReads: Rule = (turn, { idle, cleanStart, nextQuestion, state }) => {
  const status = state.lastRunStatus;
  const changed = hasEnded(status) && status !== 'completed' && status !== turn.baseline?.lastRunStatus;
  return idle && cleanStart && !nextQuestion && changed && !turn.completion
    ? conclude(turn, status, 'position')
    : undefined;
};

/** Its run completed. The reply is absent only if a read begun after that has none and hides none. */
const judgeReply: Rule = (turn, seen, now) => {
  if (!turn.completion) return undefined;
  // A read asks for the state only once its look-up has been answered.
  if (seen.startedAt <= turn.completion.at && seen.run?.status !== 'completed') return undefined;
  const { evidence } = turn.completion;
  const judged = end(turn, 'completed', evidence, seen.lastOwn, now);
  if (isFinal(judged)) return judged;
  const hidden = seen.answers.some((m) => m.unreadable || (m.role === 'assistant' && m.runId === undefined));
  if (!seen.question || hidden) return undefined;
  return conclude(
    turn,
    'incomplete',
    evidence,
    seen.lastOwn && hasContent(seen.lastOwn) ? 'cut-off' : 'no-reply',
  );
};

/** A newer run has replaced its status, so waiting cannot help. */
const itWasSuperseded: Rule = (turn, { nextQuestion, canLookUp, turns }) => {
  if (turn.ranAt === undefined || !nextQuestion || canLookUp || turn.completion) return undefined;
  if (turn.lastReplyId === undefined) return giveUp(turn, 'delivered');
  return giveUp(
    turn,
    turns.some((other) => other.question?.id === nextQuestion.id) ? 'followed' : 'superseded',
  );
};

/** In order. The first to give a status wins; if none does, nothing is known and the turn waits. */
const RULES = [
  lookUpSaysItEnded,
  lastReplyWasInterrupted,
  itsRunIsActive,
  lookUpSaysItGoesOn,
  itRanAndNothingFollowed,
  itEndedBadlyBetweenReads,
  judgeReply,
  itWasSuperseded,
];
