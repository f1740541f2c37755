import { compareSequences, type FinishReason, type Message, type Part } from '../../core/message.ts';
import type { Assumptions } from './assumptions.ts';
import * as schemas from './schemas.ts';
import type * as z from 'zod/mini';

const roleOf = (role: unknown): Message['role'] =>
  role === 'ROLE_USER' ? 'user' : role === 'ROLE_ASSISTANT' ? 'assistant' : 'other';

function readPart({ type, content, metadata }: z.infer<typeof schemas.part>): Part {
  const text = content ?? '';
  if (typeof text !== 'string') return { type: 'unsupported' };
  if (type === 'CONTENT_PART_TYPE_TEXT') return { type: 'text', text };
  if (type === 'CONTENT_PART_TYPE_REASONING') return { type: 'reasoning', text };
  const mimeType = metadata?.mimeType;
  if (
    type === 'CONTENT_PART_TYPE_IMAGE_BASE64' &&
    typeof mimeType === 'string' &&
    /^image\/[\w.+-]+$/.test(mimeType)
  ) {
    return { type: 'image', url: `data:${mimeType};base64,${text}` };
  }
  // An empty part of any kind is no answer.
  return text === '' && !metadata ? { type: 'text', text } : { type: 'unsupported' };
}

function readFinishReason(wire: string | null | undefined, { finishReasons }: Assumptions) {
  const spelling = wire?.toLowerCase() ?? '';
  return (Object.keys(finishReasons) as FinishReason[]).find((reason) =>
    finishReasons[reason].some((known) => known.toLowerCase() === spelling),
  );
}

function readMessage(raw: unknown, previous: Message | undefined, assumptions: Assumptions): Message {
  const wire = schemas.message.safeParse(raw).data;
  const known = wire ?? schemas.salvage.parse(raw);
  // A sequence of zero is left out. Anywhere but first, a missing one keeps the message in its place.
  const sequence = String(known.sequence ?? previous?.sequence ?? 0);
  const identity = {
    id: known.messageId || `sequence:${sequence}`,
    sequence,
    role: roleOf(known.role),
    runId: known.generatedBy || undefined,
  };
  if (!wire) return { ...identity, parts: [], unreadable: true };
  return {
    ...identity,
    parts: wire.content?.map(readPart) ?? [],
    finishReason:
      readFinishReason(wire.finishReason, assumptions) ?? (wire.toolCalls?.length ? 'tool-calls' : undefined),
    interrupted: wire[assumptions.interruptedKey] === true || undefined,
  };
}

/** One unreadable message becomes a placeholder, not a failed read. */
export function readMessages(list: readonly unknown[], assumptions: Assumptions): Message[] {
  const messages: Message[] = [];
  const ids = new Set<string>();
  for (const raw of list) {
    const message = readMessage(raw, messages.at(-1), assumptions);
    while (ids.has(message.id)) message.id += '+';
    ids.add(message.id);
    messages.push(message);
  }
  return messages.sort((a, b) => compareSequences(a.sequence, b.sequence));
}
