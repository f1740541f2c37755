import type { InterruptPolicy, OutgoingMessage } from '../../core/backend.ts';
import type { ConversationState, RunReport, RunStatus } from '../../core/conversation.ts';
import type { Message } from '../../core/message.ts';
import type { ConformanceDriver } from './driver.ts';

export type Probe = Awaited<ReturnType<typeof createProbe>>;

/** A check by its name. A falsy one does not apply to this driver. */
export type Checks = Record<string, ((probe: Probe) => Promise<void>) | false | undefined | ''>;

export function must(condition: unknown, rule: string, seen?: unknown): asserts condition {
  if (!condition) throw new Error(seen === undefined ? rule : `${rule} Got: ${JSON.stringify(seen)}`);
}

export const hasEnded = (status: RunStatus | undefined) =>
  /^(completed|failed|cancelled|timed-out)$/.test(status ?? '');
export const textOf = ({ parts }: Message) =>
  parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
export const questionsIn = ({ messages }: ConversationState) =>
  messages.filter(({ role }) => role === 'user');
export const lastReplyIn = ({ messages }: ConversationState) =>
  messages.findLast(({ role }) => role === 'assistant');

/** The cause of the `BackendError` that this rejects with, `unreachable` for another error, or nothing. */
export const causeOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => undefined,
    (error: Error) => (error.name === 'BackendError' ? String(error.cause) : 'unreachable'),
  );

/** One check's own conversation. Every read of it is held to the rules of a history. */
export async function createProbe(
  driver: ConformanceDriver,
  signal: AbortSignal,
  onWait: (what: string) => void,
) {
  const { backend, tool, pollMs = 100 } = driver;
  const call = { signal };
  const { key } = await backend.createConversation({ ...call, title: 'Conformance check' });
  const sequences = new Map<string, string>();
  let previous: ConversationState | undefined;

  async function read() {
    const state = await backend.readConversation(key, { ...call, previous, hasTools: tool !== undefined });
    const ids = state.messages.map(({ id }) => id);
    must(new Set(ids).size === ids.length, 'No two messages may share an id.', ids);
    state.messages.forEach(({ id, sequence }, index) => {
      must(/^-?\d+$/.test(sequence), 'A sequence must be an integer in a string.', sequence);
      const before = state.messages[index - 1]?.sequence;
      must(before === undefined || BigInt(before) < BigInt(sequence), 'Sequences must rise.', [
        before,
        sequence,
      ]);
      must((sequences.get(sequence) ?? id) === id, 'A message must keep its id from read to read.', id);
      sequences.set(sequence, id);
    });
    return (previous = state);
  }

  async function until<T>(
    what: string,
    look: () => Promise<T | false | undefined> | T | false | undefined,
  ): Promise<T> {
    onWait(what);
    for (;;) {
      signal.throwIfAborted();
      const found = await look();
      if (found) return (onWait('the backend to answer'), found);
      await new Promise((resolve) => setTimeout(resolve, pollMs));
    }
  }

  const readUntil = (what: string, test: (state: ConversationState) => unknown) =>
    until(what, async () => {
      const state = await read();
      return Boolean(test(state)) && state;
    });

  const setUp = (policy: InterruptPolicy) =>
    backend.setUpConversation?.(key, { policy, tools: tool && [tool] }, call);
  const message = (text: string, more?: Partial<OutgoingMessage>): OutgoingMessage => ({
    turnId: crypto.randomUUID(),
    text,
    policy: 'reject',
    ...more,
  });

  await setUp('reject');
  return {
    key,
    call,
    read,
    until,
    readUntil,
    setUp,
    message,

    /** Sends, and waits until the question is stored and its run is over. */
    ask: async (text: string, more?: Partial<OutgoingMessage>) => {
      const before = await read();
      const sent = message(text, more);
      const report = await backend.send(key, sent, call);
      // Until a run begins, the status may be that of the one before.
      const ran = (now: ConversationState) =>
        now.lastRunStatus !== before.lastRunStatus || lastReplyIn(now)?.id !== lastReplyIn(before)?.id;
      const state = await readUntil(
        'the question to be stored and its run to end',
        (now) =>
          questionsIn(now).length > questionsIn(before).length &&
          !now.activeRun &&
          hasEnded(now.lastRunStatus) &&
          ran(now),
      );
      return { turnId: sent.turnId, report, state, runId: report.runId ?? lastReplyIn(state)?.runId ?? '' };
    },

    /** Sends a question whose run does not end, and waits until it is active. A send may wait for its run. */
    begin: async (text: string, more?: Partial<OutgoingMessage>) => {
      const sending: { report?: RunReport; error?: Error } = {};
      backend.send(key, message(text, more), call).then(
        (report) => (sending.report = report),
        (error: Error) => (sending.error = error),
      );
      const state = await readUntil('the run to be active, with its id', (now) => {
        if (sending.error) throw sending.error;
        must(
          !hasEnded(sending.report?.status),
          'A run that goes on must not be reported as over.',
          sending.report,
        );
        return now.activeRun?.id !== undefined && questionsIn(now).length > 0;
      });
      return state.activeRun!.id!;
    },
  };
}
