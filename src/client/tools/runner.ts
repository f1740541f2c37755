import type { CallRecord } from '../../core/call-state.ts';
import type { PendingCall } from '../../core/conversation.ts';
import { messageOf } from '../../core/failure.ts';
import { isFinal } from '../../core/turn.ts';
import type { Services } from '../deliver.ts';
import type { CallAddress, CallAnswer } from './call-address.ts';
import { createCallBook } from './call-book.ts';
import { checkArguments } from './schemas.ts';
import { createSubmitter } from './submit.ts';
import { findTool, type Tool } from './tool.ts';

export { declareTools } from './schemas.ts';

const DEFAULT_TIMEOUT_MS = 60_000;

type Outcome = Pick<CallRecord, 'stage' | 'result' | 'failed' | 'denied'>;

const failure = (error: string): Outcome => ({ stage: 'answered', result: { error }, failed: true });

/** What is saved and sent is JSON, so a result that is not must fail here. */
const success = (result: unknown): Outcome => ({
  stage: 'answered',
  result: JSON.parse(JSON.stringify(result ?? {})) as unknown,
});

/** Runs the host's tools for this browser's turns: each call at most once, across reads, reloads and tabs. */
export function createRunner(services: Services) {
  const { store, turns, calls, vault, ownTurns, settings } = services;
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
    return calls
      .make(Math.min(tool.timeoutMs ?? DEFAULT_TIMEOUT_MS, 2 ** 31 - 1), async ({ signal }) =>
        success(
          await tool.execute!(args, { signal: AbortSignal.any([signal, ended.signal]), toolCallId: callId }),
        ),
      )
      .finally(stopWatching);
  }

  /** `asked`: the person has approved it, or asked for it to run again. */
  async function run(address: CallAddress, call: PendingCall, tool: Tool, asked: boolean) {
    const write = (outcome: Outcome) => book.write({ ...address, name: call.name, ...outcome });
    try {
      const args = await checkArguments(tool, call.arguments);
      if (!calls.isOpen() || !book.pending(address)) return;
      if (!tool.execute) return void write({ stage: 'needs-answer' });
      const { needsApproval } = tool;
      const guarded = typeof needsApproval === 'function' ? needsApproval(args) : needsApproval;
      if (guarded && !asked) return void write({ stage: 'needs-approval' });
      // Where storage is full, an earlier page may have run it and left no trace.
      const traceable = write({ stage: 'running' }) || !vault.isShared();
      const sentHere = ownTurns.has(book.waitingIn(address.conversationKey)?.turn?.id ?? '');
      write(traceable || sentHere || asked ? await execute(address, tool, args) : { stage: 'abandoned' });
    } catch (error) {
      // A handler that a closing page cut short may have done its work.
      if (calls.isOpen()) write(failure(messageOf(error)));
    }
  }

  /** Under the call's lock, work that is recorded as under way has lost its page. */
  function stepFor(address: CallAddress, call: PendingCall, own: boolean) {
    const record = book.get(address);
    const tool = toolFor(call);
    if (record?.stage === 'running') return () => void book.write({ ...record, stage: 'abandoned' });
    if (record?.stage === 'answered' && call.type !== 'tool') {
      return () => void book.write({ ...record, stage: 'unconfirmed' });
    }
    return !record && own && tool ? () => run(address, call, tool, false) : undefined;
  }

  async function attend(key: string) {
    const waiting = book.waitingIn(key);
    if (!waiting) return;
    const own = waiting.turn !== undefined && settings().backend.submitToolResults !== undefined;
    await Promise.all(
      waiting.calls.map(async (call) => {
        const address = { conversationKey: key, runId: waiting.runId, callId: call.id };
        if (stepFor(address, call, own))
          await book.exclusively(address, () => stepFor(address, call, own)?.());
      }),
    );
    if (own && calls.isOpen()) await submitResults(key);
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
      await book.exclusively(address, () => apply(address, answer));
      await attend(key);
    },
  };
}
