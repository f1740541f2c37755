import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ConversationRead } from '../client/read/read-conversation.ts';
import type { ConversationState } from '../core/conversation.ts';
import type { BackendError } from '../core/failure.ts';
import { useConversationKey, useInternals, useQueriesEnabled } from './internal/use-screen.ts';

const selectState = (read: ConversationRead) => read.state;

/**
 * What the server last said of the conversation on screen, as an ordinary query result. The query is disabled until
 * there is a conversation. For what became of a message, read its turn.
 */
export function useConversationState(): UseQueryResult<ConversationState, BackendError> {
  const { queryClient, conversationOptions } = useInternals();
  const key = useConversationKey();
  const enabled = useQueriesEnabled() && key !== undefined;
  return useQuery(
    {
      ...conversationOptions(key),
      select: selectState,
      enabled,
      // The client polls this query, however many components watch it.
      refetchOnMount: false,
      retryOnMount: false,
    },
    queryClient,
  );
}
