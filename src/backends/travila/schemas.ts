import * as z from 'zod/mini';

// Each kind of schema adds to every bundle, so these keep to a few.
export const anything = z.looseObject({});
// Protobuf JSON leaves out false, empty and zero values, and allows null in their place.
const text = z.nullish(z.string());
// Items are checked one by one, later and only if they are new.
const list = z.nullish(z.custom<unknown[]>(Array.isArray));

const DIGITS = /^-?\d{1,20}$/;
/** A number is allowed only while it is exact. */
export const sequence = z.nullish(
  z.custom<string | number>((value) =>
    typeof value === 'string' ? DIGITS.test(value) : Number.isSafeInteger(value),
  ),
);

export const part = z.object({
  type: text,
  content: z.optional(z.unknown()),
  metadata: z.nullish(anything),
});

export const message = z.object({
  role: text,
  content: z.nullish(z.array(part)),
  sequence,
  messageId: text,
  generatedBy: text,
  finishReason: text,
});

type Unchecked = Record<string, unknown> | null | undefined;
const isText = (value: unknown) => value == null || typeof value === 'string';
const isPlainPart = (raw: Unchecked) => typeof raw?.type === 'string' && raw.metadata == null;

/** The usual message, which `message` would accept as it is. On a long history the schema costs more than the JSON. */
export const isPlainMessage = (raw: Unchecked): raw is Unchecked & z.infer<typeof message> =>
  typeof raw?.sequence === 'string' &&
  DIGITS.test(raw.sequence) &&
  isText(raw.role) &&
  isText(raw.messageId) &&
  isText(raw.generatedBy) &&
  isText(raw.finishReason) &&
  Array.isArray(raw.content) &&
  raw.content.every(isPlainPart);

export const toolCall = z.object({
  id: z.string(),
  name: z.string(),
  argumentsJson: z.optional(z.unknown()),
  status: z.optional(z.unknown()),
});

export const toolResult = z.object({ toolCallId: z.string(), resultJson: z.optional(z.unknown()) });

/** Whatever can be saved from a message that does not fit. */
export function salvage(raw: unknown) {
  const fields = anything.safeParse(raw).data ?? {};
  return {
    role: text.safeParse(fields.role).data,
    sequence: sequence.safeParse(fields.sequence).data,
    messageId: text.safeParse(fields.messageId).data,
    generatedBy: text.safeParse(fields.generatedBy).data,
  };
}

export const state = z.looseObject({
  messageHistory: list,
  /** Added by `turnwise/server`: `kept` messages of the last read come before these. */
  turnwise: z.optional(
    z.object({
      kept: z.number().check(z.refine((count) => Number.isInteger(count) && count >= 0)),
      since: z.string(),
    }),
  ),
  activeRunning: z.nullish(z.boolean()),
  activeRunId: text,
  // A status of any other type is merely one that is not recognised.
  lastRunStatus: z.optional(z.unknown()),
});

export const runResponse = z.looseObject({
  runId: text,
  status: z.optional(z.unknown()),
  messages: list,
  pendingClientTools: z.nullish(z.array(toolCall)),
  clientToolCursor: text,
});

export const pendingTools = z.looseObject({ toolCalls: z.nullish(z.array(toolCall)) });

export const threads = z.looseObject({ threads: z.nullish(z.array(anything)) });

export const createdThread = z.object({
  thread: z.object({ threadId: z.string().check(z.refine((id) => id !== '')) }),
});
