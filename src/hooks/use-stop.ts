import { turnsIn } from '../client/state.ts';
import { findStoppable } from '../client/send/stop.ts';
import { useChatClient } from './chat-provider.tsx';
import { useChatState, useConversationState } from './use-stores.ts';

export interface StopState {
  /** `unavailable`: the backend cannot cancel, or no run of this browser's is under way. */
  status: 'unavailable' | 'available' | 'stopping';
  stop: () => Promise<void>;
}

/** Whether this browser's run can be stopped. */
export function useStop(): StopState {
  const state = useConversationState();
  const status = useChatState(({ rules, turns, conversationKey }) => {
    const found = rules.canStop && findStoppable(state, turnsIn(turns, conversationKey));
    return !found ? 'unavailable' : found.turn.stop === 'requested' ? 'stopping' : 'available';
  });
  return { status, stop: useChatClient().stop };
}
