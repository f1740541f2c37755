import { useShallow } from 'zustand/react/shallow';
import { failureOf } from '../client/selectors.ts';
import { turnsIn } from '../client/state.ts';
import type { Exchange } from '../core/timeline.ts';
import type { Turn } from '../core/turn.ts';
import { useChatState, useConversationKey, useConversationState, useServices } from './use-stores.ts';

export interface TranscriptState {
  /** The history and this browser's turns, as one list. Unchanged entries keep their identity. */
  exchanges: readonly Exchange[];
  /** Whether the history has been read. Turns can be shown before it is, or when it cannot be. */
  history: 'loading' | 'ready' | 'unavailable';
}

const useTurnRecords = () => useChatState(useShallow((chat) => turnsIn(chat.turns, chat.conversationKey)));

/** This browser's turns in the conversation on screen, oldest first. */
export function useTurns(): readonly Turn[] {
  return useTurnRecords();
}

/** What to draw of the conversation on screen. */
export function useTranscript(): TranscriptState {
  const turns = useTurnRecords();
  const state = useConversationState();
  const key = useConversationKey();
  const started = useChatState((chat) => chat.started);
  const failed = useChatState((chat) => failureOf(chat, key) !== undefined);
  const exchanges = useServices().timeline(state, turns);
  const ready = state !== undefined || (started && key === undefined);
  return { exchanges, history: ready ? 'ready' : failed ? 'unavailable' : 'loading' };
}
