import {
  compareSequences,
  type FinishReason,
  type Message,
  type Part,
  type ToolCall,
} from '../../core/message.ts';
import { openEnvelopes } from '../envelopes.ts';
import type { JsonObject } from '../json.ts';
import type { Assumptions } from './assumptions.ts';
import { readPart } from './read-parts.ts';
import { applyToolResults, readToolCalls } from './read-tools.ts';
import * as schemas from './schemas.ts';
import type { MessageIdentity } from './schemas.ts';

/** The message that each entry of a history was read as, keyed by the entry's object. */
export type MessageCache = WeakMap<JsonObject, Message>;

function readRole(role: unknown): Message['role'] {
  if (role === 'ROLE_USER') return 'user';
  return role === 'ROLE_ASSISTANT' ? 'assistant' : 'other';
}

function readFinishReason(spelling: string | null | undefined, { finishReasons }: Assumptions) {
  if (!spelling) return undefined;
  const wanted = spelling.toLowerCase();
  const reasons = Object.keys(finishReasons) as FinishReason[];
  return reasons.find((reason) => finishReasons[reason].some((known) => known.toLowerCase() === wanted));
}

function createMessage(wire: MessageIdentity, parts: Part[], preceding: Message | undefined): Message {
  // The wire leaves out a sequence of zero. A later message without one takes its neighbour's, to keep its place.
  const sequence = String(wire.sequence ?? preceding?.sequence ?? 0);
  const role = readRole(wire.role);
  return {
    id: wire.messageId || `sequence:${sequence}`,
    sequence,
    role,
    runId: wire.generatedBy || undefined,
    parts: role === 'user' ? openEnvelopes(parts) : parts,
  };
}

/**
 * Validates and maps the entries of a history, and sorts them. An invalid entry becomes a placeholder, so that it
 * does not fail the read. Entries that are in `cache` are not read again, and new ones are added to it.
 */
export function readMessages(
  entries: readonly unknown[],
  assumptions: Assumptions,
  cache: MessageCache = new WeakMap(),
): Message[] {
  const callsById = new Map<string, ToolCall>();

  function addToolCalls(message: Message, entry: JsonObject) {
    const calls = readToolCalls(entry, assumptions);
    for (const call of calls) callsById.set(call.id, call);
    applyToolResults(entry, callsById, assumptions);
    if (message.role !== 'user')
      message.parts = [...message.parts, ...calls.map((call): Part => ({ type: 'tool-call', call }))];
    // Even calls that could not be read show that this message is a step, and not the answer.
    const listedCalls = entry[assumptions.toolCallsKey];
    if (Array.isArray(listedCalls) && listedCalls.length > 0) message.finishReason ??= 'tool-calls';
  }

  function readEntry(entry: JsonObject, preceding: Message | undefined): Message {
    const wire = schemas.message.safeParse(entry).data;
    if (!wire)
      return { ...createMessage(schemas.messageIdentity.parse(entry), [], preceding), unreadable: true };

    const parts = wire.content?.map((part) => readPart(part, assumptions)) ?? [];
    const message = createMessage(wire, parts, preceding);
    message.finishReason = readFinishReason(wire.finishReason, assumptions);
    if (entry[assumptions.interruptedKey] === true) message.interrupted = true;
    const usesTools = entry[assumptions.toolCallsKey] || entry[assumptions.toolResultsKey];
    if (usesTools) addToolCalls(message, entry);

    // A message cannot be cached if it depends on others: for its calls' results, or for its sequence.
    if (!usesTools && wire.sequence) cache.set(entry, message);
    return message;
  }

  const messages: Message[] = [];
  const ids = new Set<string>();
  // An entry that is no object misses the cache and then fails validation, before any field of it is used.
  for (const entry of entries as readonly JsonObject[]) {
    let message = cache.get(entry) ?? readEntry(entry, messages.at(-1));
    // Ids must be unique, even if the server repeats one.
    while (ids.has(message.id)) message = { ...message, id: `${message.id}+` };
    ids.add(message.id);
    messages.push(message);
  }
  return messages.sort((a, b) => compareSequences(a.sequence, b.sequence));
}
