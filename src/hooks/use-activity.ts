import { selectActivity, type ActivityState } from '../client/screen/selectors.ts';
import { useScreen } from './internal/use-screen.ts';

export type { ActivityState };

/** Whether any run is executing. For what became of a message, read its turn. */
export function useActivity(): ActivityState {
  return useScreen(selectActivity);
}
