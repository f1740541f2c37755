import { contactOf, failureOf } from '../client/selectors.ts';
import type { Contact } from '../core/conversation.ts';
import type { FailureCause } from '../core/failure.ts';
import { useChatState } from './use-stores.ts';

export interface ContactState {
  contact: Contact;
  /** Why the latest read failed. */
  cause: FailureCause | undefined;
  /** The raw error. */
  detail: string | undefined;
}

/** Whether the server answers reads of the conversation on screen. */
export function useContact(): ContactState {
  const failure = useChatState((chat) => failureOf(chat, chat.conversationKey));
  return { contact: contactOf(failure), cause: failure?.cause, detail: failure?.detail };
}
