import { useStore } from 'zustand';
import { holdOf } from '../client/selectors.ts';
import type { SendResult } from '../client/sender.ts';
import { checkText, type HoldReason } from '../core/gate.ts';
import { useChatClient } from './chat-provider.tsx';
import { useActiveRun } from './use-activity.ts';
import { useChatState, useConversationKey, useServices } from './use-stores.ts';

export interface ComposerState {
  draft: string;
  setDraft: (text: string) => void;
  /** Sends the draft. A held send leaves it as it is. */
  send: () => Promise<SendResult>;
  /** Why the draft cannot be sent now. */
  held: HoldReason | undefined;
  /** The most characters in one message. */
  maxLength: number;
}

/** Why any send would be held now, whatever its text. */
export function useGate(): HoldReason | undefined {
  const state = useActiveRun();
  return useChatState((chat) => holdOf(chat, chat.conversationKey, state));
}

/** The draft of the conversation on screen, and whether it can be sent. */
export function useComposer(): ComposerState {
  const { setDraft, sendDraft } = useChatClient();
  const key = useConversationKey() ?? '';
  const draft = useStore(useServices().drafts.store, ({ texts }) => texts.get(key) ?? '');
  const maxLength = useChatState((chat) => chat.rules.maxMessageLength);
  const closed = useGate();
  const fault = checkText(draft, maxLength);
  return {
    draft,
    setDraft,
    send: sendDraft,
    held: fault === 'too-long' ? fault : (closed ?? fault),
    maxLength,
  };
}
