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
import type * as z from 'zod/mini';

const roleOf = (role: unknown): Message['role'] =>
  role === 'ROLE_USER' ? 'user' : role === 'ROLE_ASSISTANT' ? 'assistant' : 'other';

function readPart({ type, content, metadata }: z.infer<typeof schemas.part>, assumptions: Assumptions): Part {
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

function readFinishReason(wire: string | null | undefined, { finishReasons }: Assumptions) {
  const spelling = wire?.toLowerCase() ?? '';
  return (Object.keys(finishReasons) as FinishReason[]).find((reason) =>
    finishReasons[reason].some((known) => known.toLowerCase() === spelling),
  );
}

function readMessage(
  raw: unknown,
  previous: Message | undefined,
  calls: Map<string, ToolCall>,
  assumptions: Assumptions,
): Message {
  const wire = schemas.message.safeParse(raw).data;
  const salvaged = wire ?? schemas.salvage.parse(raw);
  // A sequence of zero is left out. Anywhere but first, a missing one keeps the message in its place.
  const sequence = String(salvaged.sequence ?? previous?.sequence ?? 0);
  const identity = {
    id: salvaged.messageId || `sequence:${sequence}`,
    sequence,
    role: roleOf(salvaged.role),
    runId: salvaged.generatedBy || undefined,
  };
  if (!wire) return { ...identity, parts: [], unreadable: true };
  const parts = (wire.content ?? []).map((part) => readPart(part, assumptions));
  const made = readToolCalls(wire, calls, assumptions).map((call): Part => ({ type: 'tool-call', call }));
  return {
    ...identity,
    parts:
      identity.role === 'user'
        ? parts.flatMap((part) => (part.type === 'text' ? openEnvelope(part.text) : part))
        : [...parts, ...made],
    finishReason:
      readFinishReason(wire.finishReason, assumptions) ??
      ((wire[assumptions.toolCallsKey] as unknown[] | undefined)?.length ? 'tool-calls' : undefined),
    interrupted: wire[assumptions.interruptedKey] === true || undefined,
  };
}

/** The message that each wire object gave, unless it depends on its neighbours. */
const known = new WeakMap<object, Message>();

/** One unreadable message becomes a placeholder, not a failed read. */
export function readMessages(list: readonly unknown[], assumptions: Assumptions): Message[] {
  const messages: Message[] = [];
  const ids = new Set<string>();
  const calls = new Map<string, ToolCall>();
  for (const raw of list) {
    const wire = raw as Record<string, unknown> | null;
    let message = known.get(wire!);
    if (!message) {
      message = readMessage(raw, messages.at(-1), calls, assumptions);
      if (wire?.sequence && !wire[assumptions.toolCallsKey] && !wire[assumptions.toolResultsKey])
        known.set(wire, message);
    }
    while (ids.has(message.id)) message = { ...message, id: `${message.id}+` };
    ids.add(message.id);
    messages.push(message);
  }
  return messages.sort((a, b) => compareSequences(a.sequence, b.sequence));
}
