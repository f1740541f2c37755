import {
  findTool,
  isDecision,
  isUnderWay,
  type CallAddress,
  type CallRecord,
} from '../../core/tools/call-record.ts';
import type { PendingCall } from '../../core/conversation.ts';
import { messageOf } from '../../core/failure.ts';
import { isFinal } from '../../core/turn.ts';
import type { Services } from '../send/deliver.ts';
import { sleep } from '../platform.ts';
import type { CallAnswer } from './call-answer.ts';
import { createCallBook } from './call-book.ts';
import { checkArguments } from './schemas.ts';
import { createSubmitter } from './submit.ts';
import type { Tool } from './tool.ts';

export { declareTools } from './schemas.ts';

const DEFAULT_TIMEOUT_MS = 60_000;
const LOCK_RETRY_MS = 100;

type Outcome = Pick<CallRecord, 'stage' | 'result' | 'failed' | 'denied'>;

const failure = (error: string): Outcome => ({ stage: 'answered', result: { error }, failed: true });

/** What is saved and sent is JSON, so a result that is not must fail here. */
function success(result: unknown): Outcome {
  try {
    return { stage: 'answered', result: JSON.parse(JSON.stringify(result ?? {})) as unknown };
  } catch (error) {
    return failure(`The tool ran, but its result is not JSON: ${messageOf(error)}`);
  }
}

/** Runs the host's tools for this browser's turns: each call at most once, across reads, reloads and tabs. */
export function createRunner(services: Services) {
  const { store, turns, calls, vault, records, ownTurns, settings } = services;
  const book = createCallBook(services);
  const { submitResults, submitDecision } = createSubmitter(services, book);
  const toolFor = ({ type, name }: PendingCall) =>
    type === 'tool' ? findTool(settings().tools, name) : undefined;

  function execute({ conversationKey, callId }: CallAddress, tool: Tool, args: unknown) {
    const turnId = book.waitingIn(conversationKey)?.turn?.id ?? '';
    const ended = new AbortController();
    const stopWatching = store.subscribe(() => {
      const turn = turns.get(turnId);
      if (turn && isFinal(turn)) ended.abort(new Error('The run has ended.'));
    });
    const limitMs = Math.min(tool.timeoutMs ?? DEFAULT_TIMEOUT_MS, 2 ** 31 - 1);
    return calls
      .make(limitMs, async ({ signal }) => {
        try {
          const context = { signal: AbortSignal.any([signal, ended.signal]), toolCallId: callId };
          return success(await tool.execute!(args, context));
        } catch (error) {
          return failure(messageOf(error));
        }
      })
      .catch(() => failure(`The tool did not finish within ${limitMs} ms. It may have taken effect.`))
      .finally(stopWatching);
  }

  /** `asked`: the person has approved it, or asked for it to run again. */
  async function run(address: CallAddress, call: PendingCall, tool: Tool, asked: boolean) {
    const write = (outcome: Outcome) => book.write({ ...address, name: call.name, ...outcome });
    try {
      const args = await checkArguments(tool, call.arguments);
      if (!calls.isOpen() || !book.pending(address)) return;
      const turn = book.waitingIn(address.conversationKey)?.turn;
      if (turn?.stop && !asked)
        return void write(failure('The person asked to stop, so the tool was not run.'));
      if (!tool.execute) return void write({ stage: 'needs-answer' });
      const { needsApproval } = tool;
      const guarded = typeof needsApproval === 'function' ? needsApproval(args) : needsApproval;
      if (guarded && !asked) return void write({ stage: 'needs-approval' });
      // Where storage is full, an earlier page may have run it and left no trace.
      const traceable = write({ stage: 'running' }) || !vault.isShared();
      if (!traceable && !asked && !ownTurns.has(turn?.id ?? '')) return void write({ stage: 'abandoned' });
      const outcome = await execute(address, tool, args);
      // A handler that a closing page cut short may have done its work.
      if (calls.isOpen()) write(outcome);
    } catch (error) {
      if (calls.isOpen()) write(failure(messageOf(error)));
    }
  }

  /** Under the call's lock, work that is recorded as under way has lost its page, even if its run is over. */
  const markOrphan = (address: CallAddress) =>
    book.exclusively(address, () => {
      const record = book.get(address);
      if (record && isUnderWay(record))
        book.write({ ...record, stage: record.stage === 'running' ? 'abandoned' : 'unconfirmed' });
    });

  async function begin(address: CallAddress, call: PendingCall) {
    const tool = toolFor(call);
    const isNew = (record = book.get(address)) => !record || (isDecision(record) && !record.denied);
    if (tool && isNew())
      await book.exclusively(address, () => (isNew() ? run(address, call, tool, false) : undefined));
  }

  async function attend(key: string) {
    const begun = records.calls
      .all()
      .filter((record) => record.conversationKey === key && isUnderWay(record));
    await Promise.all(begun.map(markOrphan));
    const waiting = book.waitingIn(key);
    if (!waiting?.turn || !settings().backend.submitToolResults) return;
    await Promise.all(
      waiting.calls.map((call) =>
        begin({ conversationKey: key, runId: waiting.runId, callId: call.id }, call),
      ),
    );
    if (calls.isOpen()) await submitResults(key);
  }

  function apply(address: CallAddress, answer: CallAnswer) {
    const call = book.pending(address);
    const stage = book.get(address)?.stage;
    if (!call) return;
    if (call.type !== 'tool') {
      const open = settings().backend.decide && (stage === undefined || stage === 'unconfirmed');
      return open ? submitDecision(address, call.name, answer) : undefined;
    }
    const tool = toolFor(call);
    const write = (outcome: Outcome) => void book.write({ ...address, name: call.name, ...outcome });
    const mayRun = stage === 'needs-approval' || stage === 'abandoned';
    if (answer.type === 'approve') return mayRun && tool ? run(address, call, tool, true) : undefined;
    if (answer.type === 'respond')
      return stage === 'needs-answer' ? write(success(answer.result)) : undefined;
    if (stage === 'abandoned')
      return write(failure('The page closed while the tool ran. It may have taken effect.'));
    if (stage !== 'needs-approval' && stage !== 'needs-answer') return;
    const reason = answer.reason?.trim();
    write({ ...failure(`The person denied this call.${reason ? ` Reason: ${reason}` : ''}`), denied: true });
  }

  return {
    attend,
    async answer(key: string, callId: string, answer: CallAnswer) {
      const runId = book.waitingIn(key)?.runId;
      if (runId === undefined) return;
      const address = { conversationKey: key, runId, callId };
      const seen = book.get(address);
      const stands = (now = book.get(address)) => now?.stage === seen?.stage && now?.at === seen?.at;
      const attempt = () => book.exclusively(address, () => (stands() ? apply(address, answer) : undefined));
      // Another tab may hold the lock without having answered, and the click must not be lost to that.
      while (calls.isOpen() && stands() && !(await attempt())) await sleep(LOCK_RETRY_MS);
      await attend(key);
    },
  };
}
