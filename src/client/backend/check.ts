import type * as z from 'zod/mini';
import type { ConversationState, RunReport } from '../../core/conversation.ts';
import { compareSequences, type Message } from '../../core/message.ts';
import { InvalidAnswerError } from '../errors.ts';
import * as schemas from './schemas.ts';

/** Says what a field should hold. It never quotes what the field did hold, which may be a person's words. */
function expectationOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.expected;
    case 'invalid_value':
      return `one of ${issue.values.join(', ')}`;
    case 'invalid_union':
      return 'a known type of part';
    case 'invalid_format':
      return 'an integer in a string';
    default:
      return 'a string that is not empty';
  }
}

/** Gives the value as the schema reads it, or throws an error that names the wrong field. */
export function check<Schema extends z.ZodMiniType>(
  operation: string,
  schema: Schema,
  value: unknown,
  path: readonly (string | number)[] = [],
): z.infer<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  throw new InvalidAnswerError(
    operation,
    [...path, ...issue.path].join('.') || 'result',
    expectationOf(issue),
  );
}

/** Every poll gives the whole history again. A message object that has passed once is not checked again. */
const checked = new WeakSet<Message>();

/** Gives the backend's own objects back, so that unchanged messages keep their identity. */
function checkMessages(operation: string, list: readonly unknown[]): readonly Message[] {
  const messages = list as readonly Message[];
  for (const [index, message] of messages.entries()) {
    if (checked.has(message)) continue;
    check(operation, schemas.message, message, ['messages', index]);
    const previous = messages[index - 1];
    if (previous && compareSequences(previous.sequence, message.sequence) > 0) {
      throw new InvalidAnswerError(operation, `messages.${index}.sequence`, 'sequences in rising order');
    }
    checked.add(message);
  }
  return messages;
}

export function checkState(operation: string, value: unknown): ConversationState {
  const state = check(operation, schemas.state, value);
  return { ...state, messages: checkMessages(operation, state.messages) };
}

export function checkReport(operation: string, value: unknown): RunReport {
  const report = check(operation, schemas.report, value);
  return { ...report, messages: report.messages && checkMessages(operation, report.messages) };
}

/** Gives what to throw on. A `BackendError` that is itself invalid becomes an error that says so. */
export function checkThrown(operation: string, error: unknown): unknown {
  if (!(error instanceof Error) || error.name !== 'BackendError') return error;
  try {
    check(operation, schemas.backendError, error, ['BackendError']);
    return error;
  } catch (invalid) {
    return invalid;
  }
}
