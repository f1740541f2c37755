import { createContext, useContext, useEffect, useMemo, type ReactNode } from 'react';
import type { ChatClient } from '../client/chat-client.ts';
import { createChatClient } from '../client/create-chat-client.ts';
import { scopeOf, type ChatClientOptions } from '../client/options.ts';
import { useLayoutEffectInBrowser } from './use-layout-effect-in-browser.ts';

/** Options for a new client, or a client of the host's own. */
export type ChatSource =
  | (ChatClientOptions & { client?: undefined })
  | ({
      /** A client from `createChatClient`, in place of the options. */
      client: ChatClient;
    } & Partial<Record<keyof ChatClientOptions, undefined>>);

export type ChatProviderProps = ChatSource & { children?: ReactNode };

const ClientContext = createContext<ChatClient | undefined>(undefined);

/** Runs one chat for the parts and hooks inside it. It renders no element. */
export function ChatProvider({ children, ...source }: ChatProviderProps) {
  if (!source.client && !source.backend) {
    throw new Error("Turnwise: pass `backend`, such as travila({ baseUrl: '/api/chat' }), or `client`.");
  }
  const scope = source.client ?? scopeOf(source);
  // Only another user or service needs a new client; other options are passed on below.
  // eslint-disable-next-line react-hooks/exhaustive-deps
  const client = useMemo(() => source.client ?? createChatClient(source), [scope]);
  useLayoutEffectInBrowser(() => {
    if (!source.client) client.setOptions(source);
  });
  // After hydration, since it reads storage, and before the effects of children, which may send.
  useLayoutEffectInBrowser(() => client.start(), [client]);
  // A Suspense fallback ends layout effects but not this one, so it does not end a send.
  useEffect(() => client.start(), [client]);
  return <ClientContext.Provider value={client}>{children}</ClientContext.Provider>;
}

/** The chat's client, for its commands. It causes no re-render. */
export function useChatClient(): ChatClient {
  const client = useContext(ClientContext);
  if (!client) throw new Error('Turnwise: parts and hooks work only inside <ChatProvider> or <Chat>.');
  return client;
}
