import type { PendingCall } from '../../core/conversation.ts';
import type { ToolCall } from '../../core/message.ts';
import type { JsonObject } from '../json.ts';
import type { Assumptions } from './assumptions.ts';
import * as schemas from './schemas.ts';
import type { WireToolCall } from './schemas.ts';

export function readPendingCalls(calls: readonly WireToolCall[] | null | undefined): PendingCall[] {
  return (calls ?? []).map(({ id, name, argumentsJson }) => ({
    id,
    name,
    type: 'tool',
    arguments: argumentsJson ?? {},
  }));
}

function readToolStatus(status: unknown, { toolStatuses }: Assumptions): ToolCall['status'] {
  if (typeof status !== 'string') return undefined;
  if (toolStatuses.completed.includes(status)) return 'completed';
  return toolStatuses.failed.includes(status) ? 'failed' : undefined;
}

/** The calls that a stored message made. */
export function readToolCalls(entry: JsonObject, assumptions: Assumptions): ToolCall[] {
  return schemas.validItems(schemas.toolCall, entry[assumptions.toolCallsKey]).map((call) => ({
    id: call.id,
    name: call.name,
    arguments: call.argumentsJson ?? {},
    status: readToolStatus(call.status, assumptions),
  }));
}

/** Writes a stored message's results onto the calls that they answer. */
export function applyToolResults(
  entry: JsonObject,
  callsById: ReadonlyMap<string, ToolCall>,
  { toolResultsKey }: Assumptions,
): void {
  for (const { toolCallId, resultJson } of schemas.validItems(schemas.toolResult, entry[toolResultsKey])) {
    const call = callsById.get(toolCallId);
    if (call) call.result = resultJson ?? {};
  }
}
