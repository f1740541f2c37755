import { forwardRef } from 'react';
import { flawOf, type Message, type Part } from '../core/message.ts';
import { Icon } from './icon.tsx';
import { usePart, type PartProps } from './use-part.ts';
import { useWords } from './use-words.ts';

export type MessageViewProps = PartProps<'div', { message: Message }> & {
  /** A question or a reply of an exchange. */
  message: Message;
  /** Whether to say that it was cut off, filtered or interrupted. Default true. */
  markFlaw?: boolean;
};

const isDrawn = (part: Part) =>
  part.type === 'text' ? part.text.trim() !== '' : part.type === 'unsupported' || part.type === 'image';

/** One message. It carries `data-role`, and renders nothing for a message with nothing to show. */
export const MessageView = forwardRef<HTMLElement, MessageViewProps>(function MessageView(
  { message, markFlaw = true, ...props },
  ref,
) {
  const words = useWords();
  const role = message.role === 'other' ? undefined : message.role;
  const flaw = flawOf(message);
  const parts = message.parts.filter(isDrawn);
  const mark = markFlaw && flaw;
  const element = usePart('div', 'message', {
    props,
    ref,
    state: { message },
    own: {
      role: 'article',
      'aria-label': role && words(role === 'user' ? 'you' : 'assistant'),
      'data-role': role,
      'data-flaw': flaw,
      children: (
        <>
          {message.unreadable && <p className="turnwise-note">{words('unreadableMessage')}</p>}
          {parts.map((part, index) =>
            part.type === 'text' ? (
              <p key={index} className="turnwise-text" dir="auto">
                {part.text}
              </p>
            ) : (
              <p key={index} className="turnwise-note">
                {words('unsupportedPart')}
              </p>
            ),
          )}
          {mark && (
            <p className="turnwise-note">
              <Icon name={mark === 'interrupted' ? 'stop' : 'cut'} />
              {words(`reply.${mark}`)}
            </p>
          )}
        </>
      ),
    },
  });
  return parts.length > 0 || message.unreadable || mark ? element : null;
});
