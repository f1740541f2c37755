// Direct evidence from the turn's own requests: its send, its tool results and the person's decisions.
import { hasEnded, type RunReport } from '../conversation.ts';
import { isRefusal, type Failure } from '../failure.ts';
import { indexAfter } from '../message.ts';
import type { TurnRecord } from '../turn.ts';
import { conclude, noteCompletion, outcomeOf, withRun, type Rules } from './rule.ts';

export const FAILED_SEND_RULES: Rules<Failure> = {
  /** The baseline is saved just before the request, so a turn without one made no request. */
  'never-left': (turn, { cause, code, detail }) =>
    turn.baseline ? undefined : { ...turn, status: 'not-sent', reason: cause, code, detail },

  /** Even a refusal waits for a read: the browser may have repeated a request whose first copy was accepted. */
  'send-unconfirmed': (turn, { cause, detail }, now) => ({
    ...turn,
    status: 'checking',
    reason: 'no-response',
    detail,
    refusal: isRefusal(cause) ? { cause, detail } : undefined,
    wait: { since: now, reads: 0 },
  }),
};

/** Keeps on the turn what a response says besides its status. */
export function withResponse(turn: TurnRecord, report: RunReport): TurnRecord {
  const { runId, possibleRunId, status, pending, cursor } = report;
  return {
    ...withRun(turn, runId),
    possibleRunId,
    round: pending?.length ? { pending, cursor } : turn.round,
    receipt: status === 'queued' ? 'queued' : 'accepted',
  };
}

export const RESPONSE_RULES: Rules<RunReport> = {
  'response-ended-run': (turn, { status, messages = [], detail }, now) => {
    if (!hasEnded(status)) return undefined;
    const added = messages.slice(indexAfter(messages, turn.baseline?.sequence));
    const reply = added.findLast((message) => message.role === 'assistant');
    const ended = { ...turn, detail };
    return (
      outcomeOf(ended, { status, evidence: 'response', reply }) ??
      conclude(
        noteCompletion(ended, 'response', now),
        'checking',
        'response',
        reply ? 'reply-shown' : 'delivered',
      )
    );
  },

  'response-gave-status': (turn, { status, pending }) =>
    status && {
      ...conclude(turn, status, 'response'),
      waitsForTool: pending?.some(({ type }) => type === 'tool') || undefined,
    },

  /** Only from `sending`, because a read made while the request was out may already know more. */
  'response-accepted': (turn) =>
    turn.status === 'sending' ? conclude(turn, 'accepted', 'response') : undefined,
};
