import type { QueryClient } from '@tanstack/react-query';
import { useEffect, useMemo, type ReactNode } from 'react';
import type { ChatClient } from '../client/chat-client.ts';
import { createChatClient } from '../client/create-chat-client.ts';
import { internalsOf } from '../client/internals.ts';
import { scopeOf, type ChatClientOptions } from '../client/options.ts';
import { ClientContext } from './use-chat-client.ts';
import { useLayoutEffectInBrowser } from './internal/use-layout-effect-in-browser.ts';

/** Options for a new client, or a client of the host's own. */
export type ChatSource =
  | (ChatClientOptions & { client?: undefined })
  | ({
      /** A client from `createChatClient`, in place of the options. */
      client: ChatClient;
    } & Partial<Record<keyof ChatClientOptions, undefined>>);

export type ChatProviderProps = ChatSource & { children?: ReactNode };

const keys = new WeakMap<QueryClient, number>();
let keyCount = 0;

/** `useQuery` keeps its first `QueryClient` for good, so the children are mounted afresh under another one. */
function keyOf(queryClient: QueryClient) {
  if (!keys.has(queryClient)) {
    keyCount += 1;
    keys.set(queryClient, keyCount);
  }
  return keys.get(queryClient);
}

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
  // Started twice on purpose: a Suspense fallback ends layout effects but not this one, so it does not end a send.
  useEffect(() => client.start(), [client]);
  return (
    <ClientContext.Provider key={keyOf(internalsOf(client).queryClient)} value={client}>
      {children}
    </ClientContext.Provider>
  );
}
