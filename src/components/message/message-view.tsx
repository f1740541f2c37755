import { forwardRef } from 'react';
import { flawOf, textOf } from '../../core/message.ts';
import { Citations } from './citations.tsx';
import { Icon } from '../../ui/icon.tsx';
import { MessageActions } from './message-actions.tsx';
import { isDrawn, MessagePart } from './message-part.tsx';
import { usePart } from '../internal/use-part.ts';
import type { MessageViewProps } from '../replaceable-parts.ts';
import { useWords } from '../internal/use-words.ts';

/** One message. It carries `data-role`, and renders nothing for a message with nothing to show. */
export const MessageView = forwardRef<HTMLElement, MessageViewProps>(function MessageView(
  { message, markFlaw = true, ...props },
  ref,
) {
  const words = useWords();
  const role = message.role === 'other' ? undefined : message.role;
  const flaw = flawOf(message);
  // What a model says on its way to a tool is not an answer to copy or rate.
  const isAnswer =
    role === 'assistant' &&
    !message.preview &&
    message.finishReason !== 'tool-calls' &&
    textOf(message).trim() !== '';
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
      'data-preview': message.preview,
      children: (
        <>
          {message.unreadable && <p className="turnwise-note">{words('unreadableMessage')}</p>}
          {message.parts.map((_, index) => (
            <MessagePart key={index} message={message} index={index} />
          ))}
          <Citations message={message} />
          {message.preview === 'stalled' && <p className="turnwise-note">{words('reply.preview')}</p>}
          {mark && (
            <p className="turnwise-note">
              <Icon name={mark === 'interrupted' ? 'stop' : 'cut'} />
              {words(`reply.${mark}`)}
            </p>
          )}
          {isAnswer && <MessageActions message={message} />}
        </>
      ),
    },
  });
  return message.parts.some(isDrawn) || message.unreadable || mark ? element : null;
});
