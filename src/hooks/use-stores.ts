import { useStore } from 'zustand';
import { servicesOf } from '../client/create-chat-client.ts';
import type { Snapshot } from '../client/history-cache.ts';
import type { ChatState } from '../client/state.ts';
import { useChatClient } from './chat-provider.tsx';
import { useClientQuery } from './use-client-query.ts';

export const useServices = () => servicesOf(useChatClient());

/** Selects from what this browser knows. */
export function useChatState<T>(select: (chat: ChatState) => T): T {
  return useStore(useServices().store, select);
}

/** The key of the conversation on screen; `undefined` until a new one has been created. */
export function useConversationKey(): string | undefined {
  return useChatState((chat) => chat.conversationKey);
}

/** Selects from what the server last said of the conversation on screen. */
export function useServerState<T>(select: (snapshot: Snapshot) => T): T | undefined {
  const { cache, poller } = useServices();
  // The client polls this query once, however many components read it.
  const query = poller.queryOf(useConversationKey());
  return useClientQuery({ ...query, enabled: false, select }, cache.queryClient).data;
}

const selectState = (snapshot: Snapshot) => snapshot.state;

export const useConversationState = () => useServerState(selectState);
