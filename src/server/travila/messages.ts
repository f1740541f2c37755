// Messages are rebuilt from the fields that the kit reads, so that nothing else reaches the browser.
import { asString, type JsonObject } from '../../backends/json.ts';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { readMessages } from '../../backends/travila/read-messages.ts';
import * as schemas from '../../backends/travila/schemas.ts';
import type { WirePart } from '../../backends/travila/schemas.ts';
import type { ServerMessage } from './options.ts';
import { redactMessage, withheldPart, type Redact, type ServerPart } from './redact.ts';

const KNOWN_PART_TYPES = [
  'CONTENT_PART_TYPE_TEXT',
  'CONTENT_PART_TYPE_REASONING',
  'CONTENT_PART_TYPE_IMAGE_BASE64',
];

export function rebuildToolCalls(list: unknown): ServerMessage['toolCalls'] {
  return schemas
    .validItems(schemas.toolCall, list)
    .map((call) => ({ ...call, status: asString(call.status) }));
}

function rebuildPart(
  { type, content, metadata }: WirePart,
  { storedFilePart, fileNameKey }: Assumptions,
): ServerPart {
  const text = asString(content ?? '');
  if (text === undefined) return withheldPart();
  const isKnown = type && (KNOWN_PART_TYPES.includes(type) || type === storedFilePart);
  // An empty part must stay empty, because a withheld one counts as an answer.
  if (!isKnown) return text || metadata ? withheldPart() : {};
  const file = metadata && {
    mimeType: asString(metadata.mimeType),
    [fileNameKey]: asString(metadata[fileNameKey]),
  };
  return { type, content: text, metadata: file ?? undefined };
}

/**
 * A hidden message is reduced to its ids, and never dropped. The chat learns from a summary's stub that the history
 * was compacted. Without it, a turn could be given another turn's answer.
 */
async function rebuildMessage(entry: unknown, assumptions: Assumptions, redact: Redact | undefined) {
  const { toolCallsKey, toolResultsKey, interruptedKey, finishReasons } = assumptions;
  const identity = schemas.messageIdentity.parse(entry);
  const wire = schemas.message.safeParse(entry).data;
  // A string is invalid content, so the browser shows this message as unreadable too, rather than as empty.
  if (!wire) return { ...identity, content: 'unreadable' };
  if (wire.role === 'ROLE_SYSTEM') return identity;

  const parts = (wire.content ?? []).map((part) => rebuildPart(part, assumptions));
  // Questions are not redacted, because the chat finds a lost send by its text.
  if (wire.role === 'ROLE_USER') return { ...identity, content: parts };

  // The system role's spelling is only assumed, so any role but the assistant's could hold the prompt.
  const isReply = wire.role === 'ROLE_ASSISTANT';
  const fields = entry as JsonObject;
  const original = {
    content: isReply ? parts : [],
    toolCalls: rebuildToolCalls(fields[toolCallsKey]),
    toolResults: schemas.validItems(schemas.toolResult, fields[toolResultsKey]),
  };
  if (!isReply && original.toolCalls.length === 0 && original.toolResults.length === 0) return identity;

  const shown = redact ? await redactMessage(original, redact, assumptions) : original;
  // A message with tool calls is a step and not the answer. The finish reason says so even if the calls are hidden.
  const isStep = readMessages([entry], assumptions)[0]?.finishReason === 'tool-calls';
  return {
    ...identity,
    finishReason: isStep ? finishReasons['tool-calls'][0] : wire.finishReason,
    [interruptedKey]: fields[interruptedKey] === true || undefined,
    content: shown.content,
    [toolCallsKey]: shown.toolCalls.length > 0 ? shown.toolCalls : undefined,
    [toolResultsKey]: shown.toolResults.length > 0 ? shown.toolResults : undefined,
  };
}

export function rebuildMessages(entries: readonly unknown[], assumptions: Assumptions, redact?: Redact) {
  return Promise.all(entries.map((entry) => rebuildMessage(entry, assumptions, redact)));
}

/** Drops the system prompt from the start of a history. A summary is a system message too, so the text is compared. */
export function withoutPrompt(history: readonly unknown[], prompt: string | undefined) {
  const first = schemas.message.safeParse(history[0]).data;
  if (!prompt || first?.role !== 'ROLE_SYSTEM') return history;
  const text = first.content?.map(({ content }) => asString(content)).join('');
  return text === prompt ? history.slice(1) : history;
}
