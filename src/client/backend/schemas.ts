// The `Backend` contract as schemas. An optional field may also be `null`, as JSON APIs often write it.
import * as z from 'zod/mini';
import { RUN_STATUSES } from '../../core/conversation.ts';
import { FAILURE_CAUSES } from '../../core/failure.ts';

const optional = <Schema extends z.ZodMiniType>(schema: Schema) =>
  z.optional(
    z.pipe(
      z.nullable(schema),
      z.transform((value) => value ?? undefined),
    ),
  );

const anything = z.optional(z.unknown());
const maybeText = z.nullish(z.string());
const maybeFlag = z.nullish(z.boolean());

export const sequence = z.string().check(z.regex(/^-?\d+$/));

const toolCall = z.object({
  id: z.string(),
  name: z.string(),
  status: z.nullish(z.enum(['pending', 'completed', 'failed'])),
});

const part = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['text', 'reasoning']), text: z.string() }),
  z.object({ type: z.enum(['image', 'source']), url: z.string(), name: maybeText, title: maybeText }),
  z.object({
    type: z.enum(['file']),
    name: maybeText,
    id: maybeText,
    mimeType: maybeText,
    omitted: maybeFlag,
  }),
  z.object({ type: z.enum(['tool-call']), call: toolCall }),
  z.object({ type: z.enum(['data']), name: z.string() }),
  z.object({ type: z.enum(['unsupported']) }),
]);

export const message = z.object({
  id: z.string(),
  sequence,
  role: z.enum(['user', 'assistant', 'other']),
  parts: z.array(part),
  runId: maybeText,
  turnId: maybeText,
  finishReason: z.nullish(z.enum(['stop', 'tool-calls', 'length', 'content-filter', 'error'])),
  interrupted: maybeFlag,
  unreadable: maybeFlag,
});

/** Its items are checked one by one against `message`, so that each is checked only once. */
const messages = z.array(z.unknown());

export const pendingCall = z.object({
  id: z.string(),
  type: z.enum(['tool', 'approval', 'question']),
  name: z.string(),
  arguments: z.prefault(anything, undefined),
});

export const state = z.object({
  messages,
  activeRun: optional(z.object({ id: optional(z.string()), pending: optional(z.array(pendingCall)) })),
  lastRunStatus: optional(z.enum(RUN_STATUSES)),
});

export const report = z.object({
  runId: optional(z.string()),
  earlierRunIds: optional(z.array(z.string())),
  possibleRunId: optional(z.string()),
  status: optional(z.enum(RUN_STATUSES)),
  messages: optional(messages),
  pending: optional(z.array(pendingCall)),
  cursor: optional(z.string()),
  detail: optional(z.string()),
});

export const created = z.object({ key: z.string().check(z.minLength(1)) });

export const summaries = z.array(z.object({ key: z.string(), title: optional(z.string()) }));

export const textDelta = z.object({ messageId: z.string(), text: z.string() });

export const backendError = z.object({ cause: z.enum(FAILURE_CAUSES), retryAfterMs: z.nullish(z.number()) });
