import * as z from 'zod/mini';
import { lenient, orElse } from '../lenient.ts';

// Protobuf JSON leaves out false, empty and zero values, and allows null in their place.
const optionalString = z.nullish(z.string());

/** Messages are validated one at a time, later, so that a bad one cannot fail the whole response. */
const uncheckedMessages = z.nullish(z.array(z.unknown()));

/** A 64-bit integer. It may come as a number only while that is exact. */
const sequence = z.nullish(z.union([z.string().check(z.regex(/^-?\d{1,20}$/)), z.int()]));

export const anyObject = z.looseObject({});

export const part = z.object({
  type: optionalString,
  content: z.optional(z.unknown()),
  metadata: z.nullish(anyObject),
});
export type WirePart = z.infer<typeof part>;

export const message = z.object({
  role: optionalString,
  content: z.nullish(z.array(part)),
  sequence,
  messageId: optionalString,
  generatedBy: optionalString,
  finishReason: optionalString,
});

/** The fields that place a message in the history. It accepts any value, and keeps the fields that are valid. */
export const messageIdentity = orElse(
  z.object({
    role: lenient(optionalString),
    sequence: lenient(sequence),
    messageId: lenient(optionalString),
    generatedBy: lenient(optionalString),
  }),
  {},
);
export type MessageIdentity = z.infer<typeof messageIdentity>;

export const toolCall = z.object({
  id: z.string(),
  name: z.string(),
  argumentsJson: z.optional(z.unknown()),
  status: z.optional(z.unknown()),
});
export type WireToolCall = z.infer<typeof toolCall>;

export const toolResult = z.object({ toolCallId: z.string(), resultJson: z.optional(z.unknown()) });

export const state = z.looseObject({
  messageHistory: uncheckedMessages,
  /** Added by `turnwise/server`, which leaves out the first `kept` messages because the last read had them. */
  turnwise: z.optional(z.object({ kept: z.int().check(z.nonnegative()), since: z.string() })),
  activeRunning: z.nullish(z.boolean()),
  activeRunId: optionalString,
  // A status of any type is accepted, and one that is not recognised is ignored.
  lastRunStatus: z.optional(z.unknown()),
});
export type WireState = z.infer<typeof state>;

export const runResponse = z.looseObject({
  runId: optionalString,
  status: z.optional(z.unknown()),
  messages: uncheckedMessages,
  pendingClientTools: z.nullish(z.array(toolCall)),
  clientToolCursor: optionalString,
});
export type WireRunResponse = z.infer<typeof runResponse>;

export const pendingTools = z.looseObject({ toolCalls: z.nullish(z.array(toolCall)) });

export const threads = z.looseObject({ threads: z.nullish(z.array(anyObject)) });

export const createdThread = z.object({
  thread: z.object({ threadId: z.string().check(z.minLength(1)) }),
});

/** The items that fit the schema. For lists whose shape is only assumed, where a misfit must not fail a read. */
export function validItems<T>(schema: z.ZodMiniType<T>, list: unknown): T[] {
  if (!Array.isArray(list)) return [];
  return list.flatMap((item) => schema.safeParse(item).data ?? []);
}
