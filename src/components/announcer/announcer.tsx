import { forwardRef, useEffect, useMemo, useRef, type CSSProperties } from 'react';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useContact } from '../../hooks/use-contact.ts';
import { useConversationKey } from '../../hooks/use-stores.ts';
import { useTranscript } from '../../hooks/use-transcript.ts';
import { createNewsReader } from './announcements.ts';
import { useLayoutEffectInBrowser } from '../../hooks/use-layout-effect-in-browser.ts';
import { usePart, type PartProps } from '../internal/use-part.ts';
import { useWords } from '../internal/use-words.ts';
import { announce, useAnnouncedLines } from './announce.ts';

/** Set from script, so that it holds with no stylesheet, and under a policy against inline styles. */
const UNSEEN: CSSProperties = {
  position: 'absolute',
  width: '1px',
  height: '1px',
  overflow: 'hidden',
  clipPath: 'inset(50%)',
  whiteSpace: 'nowrap',
};

export type AnnouncerProps = Omit<PartProps<'div'>, 'children'>;

/** The unseen live region. It says each new reply, and each change of outcome or contact, once. */
export const Announcer = forwardRef<HTMLElement, AnnouncerProps>(function Announcer(props, ref) {
  const words = useWords();
  const client = useChatClient();
  const key = useConversationKey();
  const { exchanges, history } = useTranscript();
  const { contact, cause } = useContact();
  const lines = useAnnouncedLines();
  const ownRef = useRef<HTMLElement>(null);
  useLayoutEffectInBrowser(() => void (ownRef.current && Object.assign(ownRef.current.style, UNSEEN)), []);

  // Another conversation's history is not news.
  const readNews = useMemo(createNewsReader, [client, key]);
  useEffect(() => {
    for (const line of readNews(exchanges, history === 'ready', words)) announce(client, line);
  }, [client, readNews, exchanges, history, words]);

  const told = useRef({ key, contact });
  useEffect(() => {
    const was = told.current;
    told.current = { key, contact };
    if (contact === was.contact) return;
    if (contact !== 'online')
      announce(client, words(`contact.${contact}`, { cause: words(`cause.${cause!}`) }));
    else if (key === was.key) announce(client, words('announce.online'));
  }, [client, key, contact, cause, words]);

  return usePart('div', 'announcer', {
    props,
    ref,
    ownRef,
    state: {},
    own: {
      'aria-live': 'polite',
      'aria-relevant': 'additions',
      children: lines.map(({ id, text }) => <p key={id}>{text}</p>),
    },
  });
});
