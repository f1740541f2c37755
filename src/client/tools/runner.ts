import type { PendingCall } from '../../core/conversation.ts';
import { isUnderWay, type CallAddress } from '../../core/tools/call-record.ts';
import type { GetSettings } from '../options.ts';
import type { CallLocks } from './call-locks.ts';
import type { CallRecords } from './call-records.ts';
import type { RunCall } from './run-call.ts';
import type { Submitter } from './submit.ts';
import { findTool } from './tool.ts';
import { isUnstarted, type TurnLocks } from './turn-locks.ts';

interface Needs {
  records: CallRecords;
  callLocks: CallLocks;
  turnLocks: TurnLocks;
  runCall: RunCall;
  submitter: Submitter;
  settings: GetSettings;
}

/** Runs the calls that a conversation waits for, and submits their results. */
export type AttendToCalls = (conversationKey: string) => Promise<void>;

/** Runs the host's tools for this browser's turns: each call at most once, across reads, reloads and tabs. */
export function createRunner({
  records,
  callLocks,
  turnLocks,
  runCall,
  submitter,
  settings,
}: Needs): AttendToCalls {
  /** If we can take the lock of work that is recorded as under way, the page that began it has gone. */
  const markIfAbandoned = (address: CallAddress) =>
    callLocks.withLock(address, () => {
      const record = records.get(address);
      if (!record || !isUnderWay(record)) return;
      records.write({ ...record, stage: record.stage === 'running' ? 'abandoned' : 'unconfirmed' });
    });

  async function start(address: CallAddress, call: PendingCall) {
    const tool = findTool(settings().tools, call.name);
    if (!tool || !isUnstarted(records.get(address))) return;
    await callLocks.withLock(address, async () => {
      // Asked again, since another tab may have started it while we waited for the lock.
      if (isUnstarted(records.get(address))) await runCall({ address, call, tool, approved: false });
    });
  }

  /** The client tool calls that one of this browser's turns waits for. Another client's are never ours to run. */
  function ownCallsIn(conversationKey: string) {
    const waiting = records.waitingIn(conversationKey);
    if (!waiting?.turn || !settings().backend.submitToolResults) return undefined;
    const { runId, turn } = waiting;
    const calls = waiting.calls
      .filter(({ type }) => type === 'tool')
      .map((call) => ({ call, address: { conversationKey, runId, callId: call.id } }));
    return { runId, turn, calls };
  }

  async function startCalls(conversationKey: string) {
    turnLocks.update();
    const own = ownCallsIn(conversationKey);
    if (!own || !(await turnLocks.holds(own.turn.id))) return;
    await Promise.all(own.calls.map(({ address, call }) => start(address, call)));
  }

  async function submitResults(conversationKey: string) {
    const own = ownCallsIn(conversationKey);
    if (!own) return;
    const known = own.calls.flatMap(({ address }) => records.get(address) ?? []);
    // Parallel calls are submitted together, because a synchronous response's cursor is good for one request.
    const isAtWork =
      own.calls.some(({ address }) => callLocks.isBusy(address)) ||
      known.some(({ stage }) => stage === 'running');
    if (!isAtWork) await submitter.submitResults(conversationKey, own.runId, own.turn, known);
  }

  return async (conversationKey) => {
    await Promise.all(records.in(conversationKey).filter(isUnderWay).map(markIfAbandoned));
    await startCalls(conversationKey);
    await submitResults(conversationKey);
  };
}
