import { defaultReply } from '../script.ts';
import { REASONING, textParts } from '../wire.ts';
import {
  storeMessage,
  type MessageFields,
  type Run,
  type Submission,
  type Thread,
  type World,
} from '../world.ts';

/** Finish reasons of a reply that is not a whole answer. */
const UNFINISHED = ['error', 'length', 'content_filter', 'tool_calls'];

/** Stores the question, unless it is stored already. */
export function storeQuestion(world: World, thread: Thread, { record, parts }: Submission): void {
  record.questionId ??= storeMessage(world, thread, { role: 'ROLE_USER', content: parts }).messageId;
}

export function storeAssistantMessage(world: World, run: Run, fields: Omit<MessageFields, 'role'>): void {
  const message = { role: 'ROLE_ASSISTANT', ...fields, generatedBy: run.id, model: 'scripted' };
  run.messages.push(storeMessage(world, run.thread, message));
}

/** Stores the scripted reply, if there is one, and says whether it is a whole answer. */
export function storeReply(world: World, run: Run): boolean {
  const { reply, reasoning, parts, finishReason = 'stop', status = 'completed' } = run.script;
  let text = typeof reply === 'function' ? reply(run.results) : reply;
  if (text === undefined && !parts && status === 'completed') text = defaultReply(run.submission.record.text);
  if (typeof text !== 'string' && !parts && !reasoning) return false;

  const content = [...textParts(reasoning, REASONING), ...textParts(text), ...(parts ?? [])];
  storeAssistantMessage(world, run, { content, finishReason });
  const hasAnswer = content.some((part) => part.type !== REASONING && part.content?.trim());
  return hasAnswer && !UNFINISHED.includes(finishReason);
}

/** Stores what a cancelled run had written so far. */
export function storePartial(world: World, run: Run): void {
  if (!run.started || run.script.partial === undefined) return;
  storeAssistantMessage(world, run, {
    content: textParts(run.script.partial),
    interrupted: (world.options.interruptedMark ?? 'message') === 'message',
  });
}
