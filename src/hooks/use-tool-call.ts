import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { turnsIn } from '../client/state.ts';
import type { CallAnswer } from '../client/tools/call-answer.ts';
import type { Tool } from '../client/tools/tool.ts';
import { findTool, recordIdOf } from '../core/tools/call-record.ts';
import { toolStateOf, type ToolState } from '../core/tools/call-state.ts';
import type { ToolCall } from '../core/message.ts';
import { findWaiting } from '../core/tools/pending-calls.ts';
import { useChatClient } from './chat-provider.tsx';
import { useChatState, useConversationKey, useConversationState, useServices } from './use-stores.ts';

export interface ToolCallState {
  state: ToolState;
  /** The server's record of the result, or else this browser's. */
  result: unknown;
  /** The host's declaration, if it has one. */
  tool: Tool | undefined;
  /** The person's last decision may not have arrived. */
  unconfirmed: boolean;
  answer: (answer: CallAnswer) => Promise<void>;
}

/** What is known of one call. `runId` is that of the message that holds it; without one, the active run's. */
export function useToolCall(call: ToolCall, runId?: string): ToolCallState {
  const { answerCall } = useChatClient();
  const { records, declared } = useServices();
  const conversationKey = useConversationKey() ?? '';
  const server = useConversationState();
  const { run, pending, canDecide } = useChatState(
    useShallow(({ turns, rules }) => {
      const waiting = findWaiting(server, turnsIn(turns, conversationKey));
      const run = runId ?? waiting?.runId;
      const pending = waiting?.runId === run ? waiting?.calls.find(({ id }) => id === call.id) : undefined;
      return { run, pending, canDecide: rules.canDecide };
    }),
  );
  const record = useStore(records.calls.store, (all) =>
    all.get(recordIdOf({ conversationKey, runId: run ?? '', callId: call.id })),
  );
  const tool = useStore(declared, ({ tools }) => findTool(tools, call.name));
  const runActive = run !== undefined && server?.activeRun?.id === run;
  return {
    state: toolStateOf({ call, record, pending, runActive, canDecide }),
    result: call.result ?? record?.result,
    tool,
    unconfirmed: pending !== undefined && record?.stage === 'unconfirmed',
    answer: (answer) => answerCall(call.id, answer),
  };
}
