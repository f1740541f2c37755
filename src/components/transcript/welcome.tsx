import { forwardRef, type ReactNode } from 'react';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useGate } from '../../hooks/use-composer.ts';
import { useChatState } from '../../hooks/use-stores.ts';
import { Button } from '../../ui/button.tsx';
import { announce } from '../announcer/announce.ts';
import { usePart, type PartProps } from '../internal/use-part.ts';
import { useWords } from '../internal/use-words.ts';

export interface WelcomeContent {
  /** Shown in an empty conversation. It is not a message, and the agent does not see it. */
  greeting?: ReactNode;
  /** Questions that one click sends, through the same gate as the Send button. */
  suggestions?: readonly string[];
}

export type WelcomeProps = PartProps<'div'> & WelcomeContent;

/** What an empty conversation shows. */
export const Welcome = forwardRef<HTMLElement, WelcomeProps>(function Welcome(
  { greeting, suggestions = [], ...props },
  ref,
) {
  const words = useWords();
  const client = useChatClient();
  const holdReason = useGate();
  const limit = useChatState((chat) => chat.rules.maxMessageLength);

  async function send(text: string) {
    const { held } = await client.send(text);
    if (held) announce(client, words(`held.${held}`, { limit }));
  }

  return usePart('div', 'welcome', {
    props,
    ref,
    state: {},
    own: {
      children: (
        <>
          <div className="turnwise-greeting" dir="auto">
            {greeting ?? words('greeting')}
          </div>
          {suggestions.length > 0 && (
            <div className="turnwise-suggestions" role="group" aria-label={words('suggestions')}>
              {suggestions.map((text, index) => (
                <Button
                  key={index}

                  className="turnwise-suggestion"
                  dir="auto"
                  aria-disabled={holdReason !== undefined}
                  onClick={() => void send(text)}
                >
                  {text}
                </Button>
              ))}
            </div>
          )}
        </>
      ),
    },
  });
});
