import { storeAssistantMessage } from './output.ts';
import type { ScriptedRound } from '../script.ts';
import { isObject, omitDefaults, textParts, type JsonObject, type WireToolCall } from '../wire.ts';
import { storeMessage, type ToolCall, type Run, type World } from '../world.ts';

/** Stores the message that makes a round's tool calls, and starts those that need no approval. */
export function openRound(world: World, run: Run, round: ScriptedRound): void {
  const calls = round.calls.map((script): ToolCall => {
    const wire = omitDefaults({
      id: world.nextId('call'),
      name: script.name,
      argumentsJson: script.arguments ?? {},
      status: 'TOOL_EXECUTION_STATUS_PENDING',
      isClientTool: script.by !== 'server',
    });
    return { wire, script, state: 'approval' };
  });
  run.calls.push(...calls);
  storeAssistantMessage(world, run, {
    content: textParts(round.text),
    toolCalls: calls.map((call) => call.wire),
    finishReason: 'tool_calls',
  });
  for (const call of calls) {
    if (!call.script.needsApproval) releaseCall(world, run, call);
  }
  run.cursor = { token: world.nextId('cursor'), offset: run.messages.length };
}

/** Runs a server tool, or offers a client tool to the client. */
export function releaseCall(world: World, run: Run, call: ToolCall): void {
  const { by, result = {} } = call.script;
  if (by === 'server') answerCall(world, run, call, isObject(result) ? result : { result });
  else call.state = 'client';
}

export function answerCall(world: World, run: Run, call: ToolCall, resultJson: JsonObject): void {
  call.state = 'answered';
  call.wire.status =
    'error' in resultJson ? 'TOOL_EXECUTION_STATUS_FAILED' : 'TOOL_EXECUTION_STATUS_COMPLETED';
  const result = { toolCallId: call.wire.id, toolName: call.wire.name, resultJson };
  run.results.push(result);
  run.messages.push(storeMessage(world, run.thread, { role: 'ROLE_TOOL', toolResults: [result] }));
}

export function pendingClientCalls(run: Run | undefined): WireToolCall[] {
  if (!run || run.ending) return [];
  return run.calls.filter((call) => call.state === 'client').map((call) => call.wire);
}
