import { selectUnread } from '../client/screen/list-selectors.ts';
import { useScreen } from './internal/use-screen.ts';

/** How many turns have ended, or come to need the person, out of sight. It makes no request. */
export function useUnread(): number {
  return useScreen(selectUnread);
}
