import { useStore } from 'zustand';
import { activityOf, holdOf } from '../client/selectors.ts';
import type { SendResult } from '../client/send/sender.ts';
import { turnsIn } from '../client/state.ts';
import { checkContent, effectOf, type HoldReason, type SendEffect } from '../core/gate.ts';
import { useChatClient } from './chat-provider.tsx';
import { useActiveRun } from './use-activity.ts';
import { useAttachedFiles } from './use-attachments.ts';
import { useChatState, useConversationKey, useServices } from './use-stores.ts';

export interface ComposerState {
  draft: string;
  setDraft: (text: string) => void;
  /** Sends the draft and its files. A held send leaves them as they are. */
  send: () => Promise<SendResult>;
  /** Why the draft cannot be sent now. */
  held: HoldReason | undefined;
  /** What sending will do to a run in progress. */
  effect: SendEffect;
  /** The most characters in one message. */
  maxLength: number;
}

/** Why any send would be held now, whatever its text. */
export function useGate(): HoldReason | undefined {
  const state = useActiveRun();
  return useChatState((chat) => holdOf(chat, chat.conversationKey, state));
}

/** Selects from the draft of the conversation on screen. */
export function useDraft<T>(select: (draft: string) => T): T {
  const key = useConversationKey();
  return useStore(useServices().drafts.store, ({ texts }) => select(texts.get(key ?? '') ?? ''));
}

/** All but the draft itself, so that few keystrokes change it. */
export function useSending(): Omit<ComposerState, 'draft'> {
  const { setDraft, sendDraft } = useChatClient();
  const key = useConversationKey();
  const rules = useChatState((chat) => chat.rules);
  const state = useActiveRun();
  const effect = useChatState((chat) =>
    effectOf(turnsIn(chat.turns, key), activityOf(chat, key, state) === 'active', rules),
  );
  const closed = useChatState((chat) => holdOf(chat, key, state));
  const files = useAttachedFiles();
  const fault = useDraft((draft) => checkContent(draft, files, rules));
  return {
    setDraft,
    send: sendDraft,
    held: fault === 'empty' ? (closed ?? fault) : (fault ?? closed),
    effect,
    maxLength: rules.maxMessageLength,
  };
}

/** The draft of the conversation on screen, and whether it can be sent. */
export function useComposer(): ComposerState {
  return { ...useSending(), draft: useDraft((draft) => draft) };
}
