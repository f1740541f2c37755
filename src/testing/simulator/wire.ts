export type Operation =
  | 'create-thread'
  | 'update-settings'
  | 'update-default-generation-config'
  | 'send-message'
  | 'conversation-state'
  | 'list-pending-client-tools'
  | 'submit-client-tool-results'
  | 'send-message-sync'
  | 'submit-client-tool-results-sync'
  | 'list-threads';

export const POLICIES = {
  INTERRUPT_POLICY_REJECT_NEW: 'reject',
  INTERRUPT_POLICY_CANCEL_ONGOING: 'interrupt',
  INTERRUPT_POLICY_QUEUE: 'queue',
  INTERRUPT_POLICY_IGNORE: 'ignore',
} as const;

/** What a send does while a run is in progress. */
export type Policy = (typeof POLICIES)[keyof typeof POLICIES];

export const RUN_STATUSES = {
  completed: 'AGENT_STATUS_COMPLETED',
  failed: 'AGENT_STATUS_FAILED',
  cancelled: 'AGENT_STATUS_CANCELLED',
  'timed-out': 'AGENT_STATUS_TIMED_OUT',
} as const;

export type RunEnding = keyof typeof RUN_STATUSES;

export const TEXT = 'CONTENT_PART_TYPE_TEXT';
export const REASONING = 'CONTENT_PART_TYPE_REASONING';
export const IMAGE = 'CONTENT_PART_TYPE_IMAGE_BASE64';
export const FILE_ID = 'CONTENT_PART_TYPE_FILE_ID';
export const FAIL_GENERATION = 'FILE_RESOLUTION_FAILURE_MODE_FAIL_GENERATION';

export type JsonObject = Record<string, unknown>;

export interface WirePart {
  type: string;
  content?: string | undefined;
  metadata?: JsonObject | undefined;
}

export interface WireToolCall {
  id: string;
  name: string;
  argumentsJson?: JsonObject;
  status: string;
  isClientTool?: boolean;
}

export interface WireToolResult {
  toolCallId: string;
  toolName: string;
  resultJson: JsonObject;
}

export interface WireMessage {
  role: string;
  sequence: string;
  messageId: string;
  content?: WirePart[] | undefined;
  generatedBy?: string | undefined;
  finishReason?: string | undefined;
  toolCalls?: WireToolCall[] | undefined;
  toolResults?: WireToolResult[] | undefined;
  interrupted?: boolean | undefined;
  model?: string | undefined;
}

export interface ExchangeRequest {
  /** The last segment of the path. */
  operation: string;
  /** Header values by lower-case name. */
  headers: Record<string, string>;
  /** JSON text. */
  body: string;
  /** Aborting rejects the call. The server carries on. */
  signal?: AbortSignal | undefined;
}

export interface ExchangeResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isDefault(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value) ? Object.keys(value).length === 0 : !value;
}

/** Protobuf JSON leaves out false, zero and empty values. Shallow, because tool arguments and results keep theirs. */
export function omitDefaults<T extends object>(fields: T): T {
  const kept: Partial<T> = {};
  for (const key in fields) {
    if (!isDefault(fields[key])) kept[key] = fields[key];
  }
  return kept as T;
}

export function textParts(text: string | null | undefined, type = TEXT): WirePart[] {
  return text ? [{ type, content: text }] : [];
}

export function textOf(parts: readonly WirePart[]): string {
  return parts.flatMap((part) => (part.type === TEXT ? (part.content ?? '') : [])).join('\n');
}

export function jsonResponse(body: JsonObject, status = 200): ExchangeResponse {
  const headers = { 'content-type': 'application/json' };
  return { status, headers, body: JSON.stringify(omitDefaults(body)) };
}

export function errorResponse(status: number, message: string): ExchangeResponse {
  return jsonResponse({ message }, status);
}

export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
