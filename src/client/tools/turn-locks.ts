import { isDecision, type CallRecord } from '../../core/tools/call-record.ts';
import { holdsSend, type TurnRecord } from '../../core/turn.ts';
import { hasTools } from '../options.ts';
import { stopAll, type Stop } from '../platform.ts';
import type { Release, TryLock } from '../storage/locks.ts';
import type { TurnStore } from '../storage/turn-store.ts';
import type { ChatStore } from '../store.ts';
import type { CallRecords } from './call-records.ts';
import { findTool } from './tool.ts';

export type TurnLocks = ReturnType<typeof createTurnLocks>;

/** No handler has started. An approval by the server does not count as a start. */
export const isUnstarted = (record: CallRecord | undefined) =>
  !record || (isDecision(record) && !record.denied);

interface Needs {
  store: ChatStore;
  turns: TurnStore;
  records: CallRecords;
  tryLock: TryLock;
}

/**
 * Decides which tab runs a turn's tools: the one that holds the turn's lock. A tool may act on the page that it runs
 * in, so the tab that asked takes the lock at once, and another gets it only when that tab has gone or lacks the tool.
 */
export function createTurnLocks({ store, turns, records, tryLock }: Needs) {
  /** By turn id: the lock, held or being asked for. */
  const locks = new Map<string, Promise<Release | undefined>>();

  function unstartedToolsOf({ id, conversationKey = '' }: TurnRecord): string[] {
    const waiting = records.waitingIn(conversationKey);
    if (waiting?.turn?.id !== id) return [];
    return waiting.calls
      .filter(
        (call) =>
          call.type === 'tool' &&
          isUnstarted(records.get({ conversationKey, runId: waiting.runId, callId: call.id })),
      )
      .map(({ name }) => name);
  }

  function isWanted(turn: TurnRecord | undefined): boolean {
    const { started, tools, conversationKey } = store.getState();
    if (!started || !turn || !holdsSend(turn) || !hasTools({ tools })) return false;
    const names = unstartedToolsOf(turn);
    if (names.length > 0) return names.some((name) => findTool(tools, name));
    // No call waits yet. If the asking tab has gone, one that shows the conversation takes the lock now, before
    // tabs that show another conversation get the chance.
    return turns.isOwn(turn.id) || (turn.conversationKey === conversationKey && turn.status !== 'sending');
  }

  function take(turnId: string) {
    const asking = tryLock(`tools:${turnId}`);
    locks.set(turnId, asking);
    void asking.then((release) => {
      if (!release && locks.get(turnId) === asking) locks.delete(turnId);
    });
  }

  function giveUp(turnId: string) {
    void locks.get(turnId)?.then((release) => release?.());
    locks.delete(turnId);
  }

  /** Takes the locks that this tab should hold, where they are free, and releases the others. */
  function update() {
    for (const turnId of locks.keys()) if (!isWanted(turns.get(turnId))) giveUp(turnId);
    for (const turn of turns.all()) if (!locks.has(turn.id) && isWanted(turn)) take(turn.id);
  }

  return {
    update,
    holds: async (turnId: string) => (await locks.get(turnId)) !== undefined,
    watch(): Stop {
      update();
      return stopAll([turns.subscribe(update), () => [...locks.keys()].forEach(giveUp)]);
    },
  };
}
