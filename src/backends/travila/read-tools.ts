import type * as z from 'zod/mini';
import type { PendingCall } from '../../core/conversation.ts';
import type { ToolCall } from '../../core/message.ts';
import type { Assumptions } from './assumptions.ts';
import * as schemas from './schemas.ts';

type WireCall = z.infer<typeof schemas.toolCall>;

/** These lists' shapes are assumed, so an entry that does not fit is passed over. */
const each = <T>(list: unknown, schema: z.ZodMiniType<T>): T[] =>
  Array.isArray(list) ? list.flatMap((item) => schema.safeParse(item).data ?? []) : [];

export function readPending(calls: readonly WireCall[] | null | undefined): PendingCall[] {
  return (calls ?? []).map(({ id, name, argumentsJson }) => ({
    id,
    name,
    type: 'tool',
    arguments: argumentsJson ?? {},
  }));
}

/** Gives a stored message's calls, and adds its results to the `earlier` calls that they answer. */
export function readToolCalls(
  wire: Record<string, unknown>,
  earlier: Map<string, ToolCall>,
  { toolCallsKey, toolResultsKey, toolStatuses }: Assumptions,
): ToolCall[] {
  const calls = each(wire[toolCallsKey], schemas.toolCall).map(
    ({ id, name, argumentsJson, status }): ToolCall => ({
      id,
      name,
      arguments: argumentsJson ?? {},
      status: (['completed', 'failed'] as const).find((meaning) =>
        toolStatuses[meaning].includes(status as string),
      ),
    }),
  );
  for (const call of calls) earlier.set(call.id, call);
  for (const { toolCallId, resultJson } of each(wire[toolResultsKey], schemas.toolResult)) {
    const call = earlier.get(toolCallId);
    if (call) call.result = resultJson ?? {};
  }
  return calls;
}
