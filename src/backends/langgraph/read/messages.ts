import type { FinishReason, Message, Part, ToolCall } from '../../../core/message.ts';
import { openEnvelopes } from '../../envelopes.ts';
import { isObject, parseJsonOrText } from '../../json.ts';
import { readContent } from './content.ts';
import * as schemas from '../schemas.ts';
import type { WireMessage } from '../schemas.ts';

/** As OpenAI, Anthropic, Google and Bedrock spell them. */
const FINISH_REASONS: [FinishReason, RegExp][] = [
  ['stop', /^(stop|end_turn|stop_sequence)$/i],
  ['tool-calls', /^(tool_calls|tool_use|function_call)$/i],
  ['length', /^(length|max_tokens|max_output_tokens|model_context_window_exceeded)$/i],
  [
    'content-filter',
    /^(content_filter(ed)?|refusal|safety|recitation|prohibited_content|guardrail_intervened)$/i,
  ],
  ['error', /^(error|malformed_function_call)$/i],
];

export function readRole(type: string | undefined): Message['role'] {
  if (type === 'human') return 'user';
  return type === 'ai' || type === 'AIMessageChunk' ? 'assistant' : 'other';
}

function readFinishReason(wire: WireMessage): FinishReason | undefined {
  const metadata = { ...wire.additional_kwargs, ...wire.response_metadata };
  const spelling = [
    metadata.finish_reason,
    metadata.finishReason,
    metadata.stop_reason,
    metadata.stopReason,
    metadata.done_reason,
    isObject(metadata.incomplete_details) ? metadata.incomplete_details.reason : undefined,
  ].find((value) => typeof value === 'string');
  const reason = FINISH_REASONS.find(([, pattern]) => pattern.test(spelling ?? ''))?.[0];
  // Some providers say `stop`, or nothing, after a tool call.
  if (wire.tool_calls?.length && (reason === undefined || reason === 'stop')) return 'tool-calls';
  return reason;
}

function applyToolResult(call: ToolCall, { status, content }: WireMessage): void {
  call.status = status === 'error' ? 'failed' : 'completed';
  call.result = typeof content === 'string' ? parseJsonOrText(content) : content;
}

/** Validates and maps a history. An invalid message becomes a placeholder, so that it does not fail the read. */
export function readMessages(entries: readonly unknown[]): Message[] {
  const callsById = new Map<unknown, ToolCall>();

  return entries.map((entry, index): Message => {
    const { id = `index:${index}`, type } = schemas.messageIdentity.parse(entry);
    const role = readRole(type);
    // The kit sends a question with its turn's id as the message id. Another client's question then matches no turn.
    const identity = { id, sequence: String(index), role, turnId: role === 'user' ? id : undefined };
    const wire = schemas.message.safeParse(entry).data;
    if (!wire) return { ...identity, parts: [], unreadable: true };

    const answeredCall = callsById.get(wire.tool_call_id);
    if (answeredCall) applyToolResult(answeredCall, wire);
    if (role === 'other') return { ...identity, parts: [] };
    if (role === 'user') return { ...identity, parts: openEnvelopes(readContent(wire)) };

    const parts: Part[] = readContent(wire);
    for (const [callIndex, wireCall] of (wire.tool_calls ?? []).entries()) {
      const call = { id: wireCall.id ?? `${id}:${callIndex}`, name: wireCall.name, arguments: wireCall.args };
      callsById.set(call.id, call);
      parts.push({ type: 'tool-call', call });
    }
    return { ...identity, parts, finishReason: readFinishReason(wire) };
  });
}
