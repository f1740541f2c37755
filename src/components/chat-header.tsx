import { useId, useRef, useState, type ReactNode } from 'react';
import { useUnread } from '../hooks/use-conversations.ts';
import { ConversationList } from './conversation-list.tsx';
import { IconButton } from './icon.tsx';
import { useWords } from './use-words.ts';

/** A header whose first button opens the list of conversations over the chat. */
export function HeaderWithList({ children }: { children: ReactNode }) {
  const words = useWords();
  const unread = useUnread();
  const [open, setOpen] = useState(false);
  const listId = useId();
  const header = useRef<HTMLDivElement>(null);

  function close() {
    setOpen(false);
    header.current?.querySelector('button')?.focus();
  }

  return (
    // eslint-disable-next-line jsx-a11y/no-static-element-interactions -- It only hears keys from the controls inside.
    <div
      className="turnwise-top"
      data-open={open ? '' : undefined}
      onKeyDown={(event) => open && event.key === 'Escape' && (event.preventDefault(), close())}
    >
      <div ref={header} className="turnwise-header" part="header">
        <IconButton
          icon={open ? 'close' : 'list'}
          label={unread > 0 ? `${words('list.title')}, ${words('list.unread')}` : words('list.title')}
          data-unread={unread > 0 ? '' : undefined}
          aria-expanded={open}
          aria-controls={open ? listId : undefined}
          onClick={() => setOpen(!open)}
        />
        {children}
      </div>
      {open && <ConversationList id={listId} onPick={close} />}
    </div>
  );
}
