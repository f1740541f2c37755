import type { Part } from '../../core/message.ts';
import { recordIdOf, type CallAddress, type CallRecord } from '../../core/tools/call-record.ts';
import { findWaiting } from '../../core/tools/pending-calls.ts';
import { isFinal } from '../../core/turn.ts';
import type { Stop } from '../platform.ts';
import type { ConversationQuery } from '../read/conversation-query.ts';
import type { Collection } from '../storage/collection.ts';
import type { TurnStore } from '../storage/turn-store.ts';
import { createResultBudget } from './result-budget.ts';

const MOST_CALLS = 200;

export type CallRecords = ReturnType<typeof createCallRecords>;

/** The calls that runs wait for, and what this browser has done about each. */
export function createCallRecords({
  calls,
  turns,
  conversationQuery,
}: {
  calls: Collection<'call'>;
  turns: TurnStore;
  conversationQuery: ConversationQuery;
}) {
  /** Records that a page cleared from storage while their calls waited. Without them, handlers would run again. */
  const rescued = new Map<string, CallRecord>();
  const budget = createResultBudget({
    calls,
    isNeeded: (record) =>
      !hasTurnEnded(record) && (record.stage !== 'submitted' || pending(record) !== undefined),
  });

  const waitingIn = (key: string) => findWaiting(conversationQuery.state(key), turns.in(key));

  function hasTurnEnded({ conversationKey, runId }: CallRecord) {
    return turns.in(conversationKey).some((turn) => turn.runIds.includes(runId) && isFinal(turn));
  }

  function isResultInHistory({ conversationKey, runId, callId }: CallRecord) {
    const holdsResult = (part: Part) =>
      part.type === 'tool-call' && part.call.id === callId && part.call.result !== undefined;
    const messages = conversationQuery.state(conversationKey)?.messages ?? [];
    return messages.some((message) => message.runId === runId && message.parts.some(holdsResult));
  }

  /** The call, if the server still waits for it. */
  function pending({ conversationKey, runId, callId }: CallAddress) {
    const waiting = waitingIn(conversationKey);
    return waiting?.runId === runId ? waiting.calls.find(({ id }) => id === callId) : undefined;
  }

  /** Never removes a record of a run that goes on, or its call would run again. */
  function trimRecords(writingRunId: string) {
    if (calls.all().length <= MOST_CALLS) return;
    const isLive = ({ conversationKey, runId }: CallRecord) =>
      runId === writingRunId || runId === conversationQuery.state(conversationKey)?.activeRun?.id;
    const liveCount = calls.all().filter(isLive).length;
    calls.trim(MOST_CALLS + liveCount, (record) => (isLive(record) ? Number.MAX_SAFE_INTEGER : record.at));
  }

  return {
    waitingIn,
    pending,
    in: (key: string) => calls.all().filter((record) => record.conversationKey === key),
    dropDeliveredResults: () => budget.trim(isResultInHistory),
    isUnsaved: budget.isUnsaved,

    get(address: CallAddress): CallRecord | undefined {
      const id = recordIdOf(address);
      const stored = calls.get(id);
      const kept = rescued.get(id);
      rescued.delete(id);
      if (!stored && kept) calls.set(id, kept, budget.fit(kept));
      return stored ?? kept;
    },

    /** Tells whether it was stored. */
    write(fields: Omit<CallRecord, 'at'>): boolean {
      const record = { ...fields, at: Date.now() };
      const written = calls.set(recordIdOf(record), record, budget.fit(record));
      trimRecords(record.runId);
      return written;
    },

    watch(): Stop {
      rescued.clear();
      return calls.subscribe((now, before) => {
        for (const [id, record] of before) if (!now.has(id) && pending(record)) rescued.set(id, record);
      });
    },
  };
}
