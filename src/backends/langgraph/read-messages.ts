import type { FinishReason, Message, Part, ToolCall } from '../../core/message.ts';
import { openEnvelope } from '../envelopes.ts';
import { parseJson } from '../http.ts';
import * as schemas from './schemas.ts';
import type { WireMessage } from './schemas.ts';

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

const stringIn = (...values: unknown[]) => values.find((value) => typeof value === 'string');
const fieldOf = (value: unknown, name: string) => (value as Record<string, unknown> | undefined)?.[name];

export const roleOf = (type: string | undefined): Message['role'] =>
  type === 'human' ? 'user' : type === 'ai' || type === 'AIMessageChunk' ? 'assistant' : 'other';

function finishReasonOf({ response_metadata, additional_kwargs, tool_calls }: WireMessage) {
  const said = { ...additional_kwargs, ...response_metadata };
  const { finish_reason, finishReason, stop_reason, stopReason, done_reason, incomplete_details } = said;
  const spelling = stringIn(
    finish_reason,
    finishReason,
    stop_reason,
    stopReason,
    done_reason,
    fieldOf(incomplete_details, 'reason'),
  );
  const reason = FINISH_REASONS.find(([, known]) => known.test(spelling ?? ''))?.[0];
  // Some providers say `stop` after a call too.
  return tool_calls?.length && (reason ?? 'stop') === 'stop' ? 'tool-calls' : reason;
}

function readBlock(block: string | Record<string, unknown>): Part | [] {
  if (typeof block === 'string') return { type: 'text', text: block };
  const type = stringIn(block.type) ?? '';
  if (type === 'text' && typeof block.text === 'string') return { type, text: block.text };
  if (/^(reasoning|(redacted_)?thinking)$/.test(type)) {
    const text = stringIn(block.reasoning, block.thinking);
    return text ? { type: 'reasoning', text } : [];
  }
  // These repeat the message's `tool_calls`.
  if (/^(tool_use|tool_call|function_call|input_json_delta)$/.test(type)) return [];
  if (type === 'file')
    return { type, id: stringIn(block.id), name: stringIn(fieldOf(block.metadata, 'filename')) };
  if (type !== 'image' && type !== 'image_url') return { type: 'unsupported' };
  const base64 = stringIn(block.data, block.base64);
  const inline = base64 && `data:${stringIn(block.mime_type, block.mimeType)};base64,${base64}`;
  const url = stringIn(block.image_url, fieldOf(block.image_url, 'url'), block.url, inline);
  return url ? { type: 'image', url } : { type: 'unsupported' };
}

export const readContent = ({ content }: WireMessage): Part[] => [content || []].flat().flatMap(readBlock);

/** One unreadable message becomes a placeholder, not a failed read. */
export function readMessages(list: readonly unknown[]): Message[] {
  const calls = new Map<unknown, ToolCall>();
  return list.map((raw, index): Message => {
    const wire = schemas.message.safeParse(raw).data;
    const { id = `index:${index}`, type } = schemas.identity.parse(raw);
    const role = roleOf(type);
    // A question is sent with its turn's id as its own, so no turn can take another client's question.
    const known = { id, sequence: String(index), role, turnId: role === 'user' ? id : undefined };
    if (!wire) return { ...known, parts: [], unreadable: true };

    const answered = calls.get(wire.tool_call_id);
    if (answered) {
      answered.status = wire.status === 'error' ? 'failed' : 'completed';
      answered.result = typeof wire.content === 'string' ? parseJson(wire.content) : wire.content;
    }
    if (role === 'other') return { ...known, parts: [] };
    const parts = readContent(wire);
    if (role === 'user')
      return {
        ...known,
        parts: parts.flatMap((part) => (part.type === 'text' ? openEnvelope(part.text) : part)),
      };

    for (const [at, made] of (wire.tool_calls ?? []).entries()) {
      const call = { id: made.id ?? `${id}:${at}`, name: made.name, arguments: made.args };
      calls.set(call.id, call);
      parts.push({ type: 'tool-call', call });
    }
    return { ...known, parts, finishReason: finishReasonOf(wire) };
  });
}
