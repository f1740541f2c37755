import { createContext, useContext } from 'react';
import type { ChatClient } from '../client/chat-client.ts';

export const ClientContext = createContext<ChatClient | undefined>(undefined);

/** The chat's client, for its commands. It causes no re-render. */
export function useChatClient(): ChatClient {
  const client = useContext(ClientContext);
  if (!client) throw new Error('Turnwise: parts and hooks work only inside <ChatProvider> or <Chat>.');
  return client;
}
