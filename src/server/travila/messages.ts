import type * as z from 'zod/mini';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { readMessages } from '../../backends/travila/read-messages.ts';
import * as schemas from '../../backends/travila/schemas.ts';
import { hasContent } from '../../core/message.ts';
import type { ServerMessage } from './options.ts';

export type Redact = (message: ServerMessage) => ServerMessage | null | Promise<ServerMessage | null>;

type Part = ServerMessage['content'][number];

/** The chat draws this as content that it cannot show. */
const WITHHELD: Part = { metadata: {} };
const KNOWN_PARTS = [
  'CONTENT_PART_TYPE_TEXT',
  'CONTENT_PART_TYPE_REASONING',
  'CONTENT_PART_TYPE_IMAGE_BASE64',
];

export const asText = (value: unknown) => (typeof value === 'string' ? value : undefined);

const each = <T>(list: unknown, schema: z.ZodMiniType<T>): T[] =>
  Array.isArray(list) ? list.flatMap((item) => schema.safeParse(item).data ?? []) : [];

export const rebuildCalls = (list: unknown): ServerMessage['toolCalls'] =>
  each(list, schemas.toolCall).map((call) => ({ ...call, status: asText(call.status) }));

function rebuildPart(
  { type, content, metadata }: z.infer<typeof schemas.part>,
  assumptions: Assumptions,
): Part {
  const text = asText(content ?? '');
  if (text === undefined) return { ...WITHHELD };
  if (!type || ![...KNOWN_PARTS, assumptions.storedFilePart].includes(type))
    return text || metadata ? { ...WITHHELD } : {};
  const { fileNameKey } = assumptions;
  const file = metadata && {
    mimeType: asText(metadata.mimeType),
    [fileNameKey]: asText(metadata[fileNameKey]),
  };
  return { type, content: text, metadata: file ?? undefined };
}

/** Redacting changes what a reply says, never whether there was one: a turn's outcome depends on that. */
async function redactSafely(message: ServerMessage, redact: Redact, assumptions: Assumptions) {
  const isAnswer = (content: Part[]) => readMessages([{ content }], assumptions).some(hasContent);
  const wasAnswer = isAnswer(message.content);
  const { content = [], toolCalls = [], toolResults = [] } = (await redact(message)) ?? {};
  const fitting = wasAnswer ? [...content, WITHHELD] : content.filter((part) => !isAnswer([part]));
  return { content: isAnswer(content) === wasAnswer ? content : fitting, toolCalls, toolResults };
}

/**
 * Every message keeps its place and its marks. The turn rules read a history with no gap in it as whole, so
 * a summary that vanished could give a turn someone else's answer.
 */
async function rebuildMessage(raw: unknown, assumptions: Assumptions, redact: Redact | undefined) {
  const { toolCallsKey, toolResultsKey, interruptedKey, finishReasons } = assumptions;
  const identity = schemas.messageIdentity.parse(raw);
  const wire = schemas.message.safeParse(raw).data;
  // What could not be read here must be unreadable in the browser too, rather than empty.
  if (!wire) return { ...identity, content: 'unreadable' };
  if (wire.role === 'ROLE_SYSTEM') return identity;

  const parts = (wire.content ?? []).map((part) => rebuildPart(part, assumptions));
  // A lost send is found again by its text, so questions are not redacted.
  if (wire.role === 'ROLE_USER') return { ...identity, content: parts };

  // The system role's spelling is assumed, so no other role's words go through.
  const isReply = wire.role === 'ROLE_ASSISTANT';
  const assumed = raw as Record<string, unknown>;
  const whole = {
    content: isReply ? parts : [],
    toolCalls: rebuildCalls(assumed[toolCallsKey]),
    toolResults: each(assumed[toolResultsKey], schemas.toolResult),
  };
  if (!isReply && whole.toolCalls.length + whole.toolResults.length === 0) return identity;
  const shown = redact ? await redactSafely(whole, redact, assumptions) : whole;
  // Calls mark a message as a step on the way, and it must stay one when they are hidden.
  const isStep = readMessages([raw], assumptions)[0]?.finishReason === 'tool-calls';
  return {
    ...identity,
    finishReason: isStep ? finishReasons['tool-calls'][0] : wire.finishReason,
    [interruptedKey]: assumed[interruptedKey] === true || undefined,
    content: shown.content,
    [toolCallsKey]: shown.toolCalls.length ? shown.toolCalls : undefined,
    [toolResultsKey]: shown.toolResults.length ? shown.toolResults : undefined,
  };
}

export const rebuildMessages = (list: readonly unknown[], assumptions: Assumptions, redact?: Redact) =>
  Promise.all(list.map((raw) => rebuildMessage(raw, assumptions, redact)));

/** Only its text tells the prompt from a summary, which is a system message too. */
export function withoutPrompt(history: readonly unknown[], prompt: string | undefined) {
  const first = schemas.message.safeParse(history[0]).data;
  const text = first?.content?.map(({ content }) => asText(content)).join('');
  return prompt && first?.role === 'ROLE_SYSTEM' && text === prompt ? history.slice(1) : history;
}
