import { forwardRef } from 'react';
import { usePreviews } from '../../hooks/use-previews.ts';
import { usePart } from '../internal/use-part.ts';
import { useViewOptions } from '../internal/view-options.ts';
import { MessageView } from '../message/message-view.tsx';
import type { ExchangeViewProps } from '../replaceable-parts.ts';
import { ToolSlot } from '../tools/tool-slot.tsx';
import { TurnStatusView } from '../turn/turn-status-view.tsx';
import { FileNotes } from './file-notes.tsx';

/** A question, its replies and, if this browser asked it, its turn's status. It carries `data-turn-status`. */
export const ExchangeView = forwardRef<HTMLElement, ExchangeViewProps>(function ExchangeView(
  { exchange, ...props },
  ref,
) {
  const { Message = MessageView, TurnStatus = TurnStatusView } = useViewOptions().components ?? {};
  const { turn, question, replies, pending, pendingCalls = [] } = exchange;
  const isInReplies = (id: string) =>
    replies.some(({ parts }) => parts.some((part) => part.type === 'tool-call' && part.call.id === id));
  const previews = usePreviews(exchange);
  // These statuses say what is wrong with the last reply, so it needs no mark of its own.
  const explainedByStatus =
    turn?.status === 'incomplete' || turn?.status === 'cancelled' ? replies.at(-1) : undefined;
  return usePart('div', 'exchange', {
    props,
    ref,
    state: exchange,
    own: {
      'data-turn-status': turn?.status,
      'data-turn-reason': turn?.reason,
      children: (
        <>
          {question && <Message message={question} data-pending={pending ? '' : undefined} />}
          {[...replies, ...previews].map((reply) => (
            <Message key={reply.id} message={reply} markFlaw={reply !== explainedByStatus} />
          ))}
          {pendingCalls.map((call) => !isInReplies(call.id) && <ToolSlot key={call.id} call={call} />)}
          <FileNotes exchange={exchange} />
          {turn && <TurnStatus turn={turn} />}
        </>
      ),
    },
  });
});
