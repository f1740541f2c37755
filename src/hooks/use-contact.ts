import { selectContact, type ContactState } from '../client/screen/selectors.ts';
import { useScreen } from './internal/use-screen.ts';

export type { ContactState };

/** Whether the server answers reads of the conversation on screen. */
export function useContact(): ContactState {
  return useScreen(selectContact);
}
