import { useEffect, useRef, useState } from 'react';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import type { ConversationEntry, ConversationsState } from '../../hooks/use-conversations.ts';
import { useAnnouncement } from '../announcer/announce.ts';
import { Icon, IconButton } from '../../ui/icon.tsx';
import { useWords } from '../internal/use-words.ts';

const MARKS = [
  ['unresolved', 'question'],
  ['working', 'clock'],
  ['unread', 'dot'],
] as const;

type ItemProps = Pick<ConversationsState, 'canRename' | 'canDelete'> & {
  entry: ConversationEntry;
  onOpen: () => void;
};

export function ConversationItem({ entry, canRename, canDelete, onOpen }: ItemProps) {
  const words = useWords();
  const client = useChatClient();
  const [mode, setMode] = useState<'rename' | 'delete'>();
  const [request, setRequest] = useState<'pending' | 'unconfirmed'>();
  const [title, setTitle] = useState('');
  const item = useRef<HTMLLIElement>(null);
  const changed = useRef(false);
  const name = entry.title ?? words('list.untitled');
  const marks = MARKS.filter(([mark]) => entry[mark]);
  useAnnouncement(request === 'unconfirmed' && words('list.unconfirmed'));
  useEffect(() => {
    if (changed.current) item.current?.querySelector<HTMLElement>('input, [type=button]')?.focus();
  }, [mode]);

  function show(next: typeof mode) {
    changed.current = true;
    setTitle(entry.title ?? '');
    setRequest(undefined);
    setMode(next);
  }

  async function confirm() {
    if (request === 'pending' || (mode === 'rename' && !title.trim())) return;
    setRequest('pending');
    const change =
      mode === 'rename'
        ? client.renameConversation(entry.key, title.trim())
        : client.deleteConversation(entry.key);
    await change.then(
      () => show(undefined),
      () => setRequest('unconfirmed'),
    );
  }

  return (
    <li
      ref={item}
      className="turnwise-conversation"
      data-marks={marks.map(([mark]) => mark).join(' ') || undefined}
    >
      {mode ? (
        <form
          className="turnwise-conversation-form"
          data-mode={mode}
          onSubmit={(event) => (event.preventDefault(), void confirm())}
        >
          {mode === 'rename' ? (
            <input
              className="turnwise-line"
              dir="auto"
              aria-label={words('list.name')}
              value={title}
              onChange={(event) => setTitle(event.target.value)}
            />
          ) : (
            <p className="turnwise-text">
              <bdi>{name}</bdi>
              {'\n'}
              {words('list.confirm')}
            </p>
          )}
          {request === 'unconfirmed' && <p className="turnwise-note">{words('list.unconfirmed')}</p>}
          <div className="turnwise-actions">
            <button
              type="submit"
              className="turnwise-button"
              data-primary=""
              aria-disabled={request === 'pending'}
            >
              {words(mode === 'rename' ? 'list.save' : 'list.confirm-delete')}
            </button>
            <button type="button" className="turnwise-button" onClick={() => show(undefined)}>
              {words('list.cancel')}
            </button>
          </div>
        </form>
      ) : (
        <>
          <button
            type="button"
            className="turnwise-conversation-link"
            aria-current={entry.current || undefined}
            onClick={onOpen}
          >
            <bdi className="turnwise-conversation-title">{name}</bdi>{' '}
            {marks.map(([mark, icon]) => (
              <span key={mark} className="turnwise-mark" data-mark={mark}>
                <Icon name={icon} />
                {words(`list.${mark}`)}{' '}
              </span>
            ))}
          </button>
          {canRename && (
            <IconButton icon="pencil" label={words('list.rename', { name })} onClick={() => show('rename')} />
          )}
          {canDelete && (
            <IconButton icon="bin" label={words('list.delete', { name })} onClick={() => show('delete')} />
          )}
        </>
      )}
    </li>
  );
}
