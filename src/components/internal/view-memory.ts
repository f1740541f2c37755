import { useCallback } from 'react';
import { useStore } from 'zustand';
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { ChatClient } from '../../client/chat-client.ts';
import { servicesOf } from '../../client/create-chat-client.ts';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useConversationKey } from '../../hooks/use-stores.ts';

const memories = new WeakMap<ChatClient, StoreApi<Record<string, unknown>>>();

export function memoryOf(client: ChatClient) {
  if (!memories.has(client)) {
    const memory = createStore<Record<string, unknown>>(() => ({}));
    memories.set(client, memory);
    // A sign-out leaves nothing for the next person.
    servicesOf(client).store.subscribe(
      (now, before) => now.resets !== before.resets && memory.setState({}, true),
    );
  }
  return memories.get(client)!;
}

/** Like `useState`, but it outlasts the component, which leaves the page with its conversation or its row. */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const memory = memoryOf(useChatClient());
  const key = `${useConversationKey()}\n${name}`;
  const value = useStore(memory, (all) => (key in all ? (all[key] as T) : initial));
  return [value, useCallback((next) => memory.setState({ [key]: next }), [memory, key])];
}
