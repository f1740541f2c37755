import type * as z from 'zod/mini';
import {
  compareSequences,
  type FinishReason,
  type Message,
  type Part,
  type ToolCall,
} from '../../core/message.ts';
import { openEnvelope } from '../envelopes.ts';
import type { Assumptions } from './assumptions.ts';
import { readToolCalls } from './read-tools.ts';
import * as schemas from './schemas.ts';

type WirePart = z.infer<typeof schemas.part>;

const unwrap = (part: Part) => (part.type === 'text' ? openEnvelope(part.text) : part);

const roleOf = (role: unknown): Message['role'] =>
  role === 'ROLE_USER' ? 'user' : role === 'ROLE_ASSISTANT' ? 'assistant' : 'other';

function readPart({ type, content, metadata }: WirePart, assumptions: Assumptions): Part {
  const text = content ?? '';
  if (typeof text !== 'string') return { type: 'unsupported' };
  if (type === 'CONTENT_PART_TYPE_TEXT') return { type: 'text', text };
  if (type === 'CONTENT_PART_TYPE_REASONING') return { type: 'reasoning', text };
  const mimeType = metadata?.mimeType;
  const named = metadata?.[assumptions.fileNameKey];
  const name = typeof named === 'string' ? named : undefined;
  if (type === assumptions.storedFilePart) return { type: 'file', id: text, name };
  if (
    type === 'CONTENT_PART_TYPE_IMAGE_BASE64' &&
    typeof mimeType === 'string' &&
    /^image\/[\w.+-]+$/.test(mimeType)
  ) {
    return { type: 'image', url: `data:${mimeType};base64,${text}`, name };
  }
  // An empty part of any kind is no answer.
  return text === '' && !metadata ? { type: 'text', text } : { type: 'unsupported' };
}

/** Gives the meaning of each spelling. */
const meaningsOf = ({ finishReasons }: Assumptions) =>
  new Map(
    (Object.keys(finishReasons) as FinishReason[])
      .flatMap((reason) => finishReasons[reason].map((spelling) => [spelling.toLowerCase(), reason] as const))
      .reverse(),
  );

/**
 * One unreadable message becomes a placeholder, not a failed read. `known` holds, by index, what need not be read
 * again, and gains each message that does not depend on its neighbours.
 */
export function readMessages(
  list: readonly unknown[],
  assumptions: Assumptions,
  known: (Message | undefined)[] = [],
): Message[] {
  const { toolCallsKey, toolResultsKey, interruptedKey } = assumptions;
  const meanings = meaningsOf(assumptions);
  const toPart = (part: WirePart) => readPart(part, assumptions);
  const messages: Message[] = [];
  const ids = new Set<string>();
  const calls = new Map<string, ToolCall>();

  // This runs for each message of a long history, so it copies as little as it can.
  function readMessage(index: number): Message {
    const raw = list[index] as Record<string, unknown>;
    const wire = schemas.isPlainMessage(raw) ? raw : schemas.message.safeParse(raw).data;
    const salvaged = wire ?? schemas.salvage(raw);
    // A sequence of zero is left out. Anywhere but first, a missing one keeps the message in its place.
    const sequence = String(salvaged.sequence ?? messages.at(-1)?.sequence ?? 0);
    const message: Message = {
      id: salvaged.messageId || `sequence:${sequence}`,
      sequence,
      role: roleOf(salvaged.role),
      runId: salvaged.generatedBy || undefined,
      parts: wire?.content?.map(toPart) ?? [],
      finishReason: meanings.get(wire?.finishReason?.toLowerCase() ?? ''),
    };
    if (!wire) return { ...message, unreadable: true };
    if (raw[interruptedKey] === true) message.interrupted = true;
    if (message.role === 'user') message.parts = message.parts.flatMap(unwrap);
    if (raw[toolCallsKey] || raw[toolResultsKey]) {
      const made = readToolCalls(raw, calls, assumptions).map((call): Part => ({ type: 'tool-call', call }));
      if (message.role !== 'user') message.parts = [...message.parts, ...made];
      if ((raw[toolCallsKey] as unknown[] | undefined)?.length) message.finishReason ??= 'tool-calls';
    } else if (wire.sequence) known[index] = message;
    return message;
  }

  for (let index = 0; index < list.length; index++) {
    let message = known[index] ?? readMessage(index);
    while (ids.has(message.id)) message = { ...message, id: `${message.id}+` };
    ids.add(message.id);
    messages.push(message);
  }
  return messages.sort((a, b) => compareSequences(a.sequence, b.sequence));
}
