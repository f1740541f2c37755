import { forwardRef, useId } from 'react';
import type { TurnAction } from '../../core/turn-actions.ts';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useTurnActions } from '../../hooks/use-turn-actions.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { announce } from '../announcer/announce.ts';
import { Details } from '../internal/details.tsx';
import { usePart } from '../internal/use-part.ts';
import { useWords } from '../internal/use-words.ts';
import type { TurnStatusViewProps } from '../replaceable-parts.ts';
import { describeTurn } from './describe-turn.ts';
import { FailureSlot } from './failure-slot.tsx';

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
  const warnsOfDuplicate = state.mayDuplicate && actions.includes('send-again');
  const isProblem = description?.tone === 'unknown' || description?.tone === 'failure';
  const explain = (answer: NonNullable<typeof result>) =>
    words(answer === 'no-news' ? 'noNews' : `held.${answer}`);

  // Announced here, not in an effect, because the action may change the turn and so unmount this component.
  async function performAndAnnounce(action: TurnAction) {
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
                <Button
                  key={action}

                  data-action={action}
                  aria-disabled={pending === action || undefined}
                  aria-describedby={warnsOfDuplicate && action === 'send-again' ? warningId : undefined}
                  onClick={() => void performAndAnnounce(action)}
                >
                  {words(`action.${action}`)}
                </Button>
              ))}
            </div>
          )}
          {warnsOfDuplicate && (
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
