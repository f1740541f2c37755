import type { PendingCall } from '../../core/conversation.ts';
import { messageOf } from '../../core/failure.ts';
import type { CallAddress } from '../../core/tools/call-record.ts';
import { isFinal } from '../../core/turn.ts';
import { TimedOutRequest, type Requests } from '../backend/requests.ts';
import { CodedError } from '../errors.ts';
import type { EventIds } from '../events.ts';
import type { Log } from '../log.ts';
import type { RecordStorage } from '../storage/record-storage.ts';
import type { TurnStore } from '../storage/turn-store.ts';
import type { CallRecords } from './call-records.ts';
import { checkArguments } from './check-arguments.ts';
import { failure, success, type Outcome } from './outcomes.ts';
import type { Tool } from './tool.ts';

const DEFAULT_TIMEOUT_MS = 60_000;

interface CallToRun {
  address: CallAddress;
  call: PendingCall;
  tool: Tool;
  /** The person has approved the call, or asked for it to run again. */
  approved: boolean;
}

/** Takes one call as far as it can go, and records how far that is. Call it under the call's lock. */
export type RunCall = (toRun: CallToRun) => Promise<void>;

interface Needs {
  records: CallRecords;
  turns: TurnStore;
  requests: Requests;
  storage: RecordStorage;
  log: Log;
}

export function createCallRunner({ records, turns, requests, storage, log }: Needs): RunCall {
  const turnOf = ({ conversationKey }: CallAddress) => records.waitingIn(conversationKey)?.turn;
  const idsOf = (address: CallAddress): EventIds => ({
    conversationKey: address.conversationKey,
    runId: address.runId,
    turnId: turnOf(address)?.id,
  });

  async function execute({ address, tool }: CallToRun, args: unknown): Promise<Outcome> {
    const ids = idsOf(address);
    const timeoutMs = tool.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    // The handler is told when its run ends, but we go on waiting for it, to learn what it did.
    const handler = new AbortController();
    const stopWatching = turns.subscribe((all) => {
      if (all.some((turn) => turn.id === ids.turnId && isFinal(turn)))
        handler.abort(new Error('The run has ended.'));
    });
    try {
      return success(
        await requests.run({ timeoutMs }, ({ signal }) => {
          signal.addEventListener('abort', () => handler.abort(signal.reason));
          return tool.execute?.(args, { signal: handler.signal, toolCallId: address.callId });
        }),
      );
    } catch (error) {
      if (requests.isOpen()) log.failure('runTool', error, ids);
      if (error instanceof TimedOutRequest)
        return failure(`The tool did not finish within ${timeoutMs} ms. It may have taken effect.`);
      return failure(messageOf(error));
    } finally {
      stopWatching();
    }
  }

  async function outcomeOf(toRun: CallToRun): Promise<Outcome | undefined> {
    const { address, call, tool, approved } = toRun;
    const args = await checkArguments(tool, call.arguments);
    if (!requests.isOpen() || !records.pending(address)) return undefined;
    const turn = turnOf(address);
    if (turn?.stop && !approved) {
      return { ...failure('The person asked to stop, so the tool was not run.'), notRun: 'stopped' };
    }
    if (!tool.execute) return { stage: 'needs-answer' };
    const needsApproval =
      typeof tool.needsApproval === 'function' ? tool.needsApproval(args) : tool.needsApproval;
    if (needsApproval && !approved) return { stage: 'needs-approval' };

    const isRecorded =
      records.write({ ...address, name: call.name, stage: 'running' }) || !storage.isShared();
    // Storage is full, so an earlier page may have run this call and left no record.
    if (!isRecorded && !approved && !(turn && turns.isOwn(turn.id))) return { stage: 'abandoned' };
    return execute(toRun, args);
  }

  return async (toRun) => {
    const { address, call } = toRun;
    const outcome = await outcomeOf(toRun).catch((error: unknown): Outcome => {
      log.failure('runTool', error, idsOf(address));
      // The fault is not the agent's, so it is not told. The person can try again.
      return error instanceof CodedError
        ? { stage: 'abandoned', notRun: 'load-failed' }
        : failure(messageOf(error));
    });
    // If the chat closed meanwhile, the record stays `running`: the handler may have done its work.
    if (outcome && requests.isOpen()) records.write({ ...address, name: call.name, ...outcome });
  };
}
