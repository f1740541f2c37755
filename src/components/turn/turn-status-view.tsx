import { forwardRef, useId } from 'react';
import type { TurnAction } from '../../core/turn-actions.ts';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useTurnActions } from '../../hooks/use-turn-actions.ts';
import { announce } from '../announcer/announce.ts';
import { describeTurn } from './describe-turn.ts';
import { Details } from '../internal/details.tsx';
import { FailureSlot } from './failure-slot.tsx';
import { Icon } from '../../ui/icon.tsx';
import { usePart } from '../internal/use-part.ts';
import type { TurnStatusViewProps } from '../replaceable-parts.ts';
import { useWords } from '../internal/use-words.ts';

/** What is known of one turn, with what can be done about it. It renders nothing for a completed turn. */
export const TurnStatusView = forwardRef<HTMLElement, TurnStatusViewProps>(function TurnStatusView(
  { turn, ...props },
  ref,
) {
  const words = useWords();
  const warningId = useId();
  const state = useTurnActions(turn);
  const client = useChatClient();
  const { actions, perform, pending, result } = state;
  const description = describeTurn(turn, words);
  const warns = state.mayDuplicate && actions.includes('send-again');
  const isProblem = description?.tone === 'unknown' || description?.tone === 'failure';
  const explain = (answer: NonNullable<typeof result>) =>
    words(answer === 'no-news' ? 'noNews' : `held.${answer}`);

  // News of the turn may take this element away, so the answer is spoken from here.
  async function act(action: TurnAction) {
    const answer = await perform(action);
    if (answer) announce(client, explain(answer));
  }

  const element = usePart('div', 'status', {
    props,
    ref,
    state: { ...state, turn, description },
    own: {
      'data-tone': description?.tone,
      children: description && (
        <>
          <p className="turnwise-status-text">
            <Icon name={description.icon} />
            <span>{description.text}</span>
          </p>
          {actions.length > 0 && (
            <div className="turnwise-actions">
              {actions.map((action) => (
                <button
                  key={action}
                  type="button"
                  className="turnwise-button"
                  data-action={action}
                  aria-disabled={pending === action || undefined}
                  aria-describedby={warns && action === 'send-again' ? warningId : undefined}
                  onClick={() => void act(action)}
                >
                  {words(`action.${action}`)}
                </button>
              ))}
            </div>
          )}
          {warns && (
            <p id={warningId} className="turnwise-note">
              {words('mayDuplicate')}
            </p>
          )}
          {result && <p className="turnwise-note">{explain(result)}</p>}
          {isProblem && <FailureSlot turn={turn} />}
          {isProblem && <Details lines={[turn.detail, ...turn.runIds]} />}
        </>
      ),
    },
  });
  return description ? element : null;
});
