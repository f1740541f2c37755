import { forwardRef } from 'react';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useConversations, type ConversationsState } from '../../hooks/use-conversations.ts';
import { ConversationItem } from './conversation-item.tsx';
import { Icon } from '../../ui/icon.tsx';
import { usePart, type PartProps } from '../internal/use-part.ts';
import { useWords } from '../internal/use-words.ts';

export type ConversationListProps = PartProps<'nav', ConversationsState> & {
  /** Fires when the person picks a conversation or a new one, even the one on screen. */
  onPick?: () => void;
};

/** The user's conversations, with their marks and a button for a new one. */
export const ConversationList = forwardRef<HTMLElement, ConversationListProps>(function ConversationList(
  { onPick, ...props },
  ref,
) {
  const words = useWords();
  const client = useChatClient();
  const state = useConversations();
  const { conversations, list, reload, canRename, canDelete } = state;
  return usePart('nav', 'conversations', {
    props,
    ref,
    state,
    own: {
      'aria-label': words('list.title'),
      'data-list': list,
      children: (
        <>
          <button
            type="button"
            className="turnwise-button"
            onClick={() => (client.newConversation(), onPick?.())}
          >
            <Icon name="plus" />
            {words('action.new-conversation')}
          </button>
          <ul className="turnwise-conversation-items">
            {conversations.map((entry) => (
              <ConversationItem
                key={entry.key}
                {...{ entry, canRename, canDelete }}
                onOpen={() => (client.openConversation(entry.key), onPick?.())}
              />
            ))}
          </ul>
          {(list !== 'ready' || conversations.length === 0) && (
            <p className="turnwise-note">{words(list === 'ready' ? 'list.empty' : `list.${list}`)}</p>
          )}
          {list === 'unavailable' && (
            <button type="button" className="turnwise-button" onClick={reload}>
              {words('action.retry')}
            </button>
          )}
        </>
      ),
    },
  });
});
