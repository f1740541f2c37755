import { selectStopStatus } from '../client/screen/selectors.ts';
import { useChatClient } from './use-chat-client.ts';
import { useScreen } from './internal/use-screen.ts';

export interface StopState {
  /** `unavailable`: the backend cannot cancel, or no run of this browser's is under way. */
  status: 'unavailable' | 'available' | 'stopping';
  stop: () => Promise<void>;
}

/** Whether this browser's run can be stopped. */
export function useStop(): StopState {
  return { status: useScreen(selectStopStatus), stop: useChatClient().stop };
}
