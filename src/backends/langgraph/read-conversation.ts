import type { CallOptions } from '../../core/backend.ts';
import type { ConversationState } from '../../core/conversation.ts';
import { attribute } from './attribute.ts';
import { readInterrupts, type Interrupt } from './interrupts.ts';
import type { LangGraphOptions } from './options.ts';
import { readMessages } from './read-messages.ts';
import { findWaitingRun, liveRunOf, reportRun } from './read-runs.ts';
import type { Thread } from './thread.ts';

export interface Conversation {
  state: ConversationState;
  interrupts: readonly Interrupt[];
}

const known = new WeakMap<Thread, Conversation>();

/** A thread in the kit's terms. An unchanged thread gives the same object. */
export async function toConversation(
  thread: Thread,
  options: LangGraphOptions,
  call: CallOptions,
): Promise<Conversation> {
  if (known.has(thread)) return known.get(thread)!;
  const messages = readMessages(thread.messages);
  await attribute(messages, thread, call);
  const waiting = await findWaitingRun(thread, call);
  const written = messages.filter(({ runId }) => runId === waiting);
  const interrupts = waiting === undefined ? [] : readInterrupts(thread.now, written, options);
  const id = liveRunOf(thread)?.run_id ?? waiting;
  const last = thread.runs.length > 0 ? await reportRun(thread, thread.runs.length - 1, call) : undefined;
  const state = {
    messages,
    activeRun: id === undefined ? undefined : { id, pending: interrupts.map((each) => each.call) },
    lastRunStatus: last?.status,
  };
  known.set(thread, { state, interrupts });
  return { state, interrupts };
}
