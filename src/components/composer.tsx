import { forwardRef, useId, type KeyboardEvent } from 'react';
import { useChatClient } from '../hooks/chat-provider.tsx';
import { useComposer, type ComposerState } from '../hooks/use-composer.ts';
import { announce } from './announcer.tsx';
import { Icon } from './icon.tsx';
import { isTouchOnly } from './touch.ts';
import { usePart, type PartProps } from './use-part.ts';
import { useWords } from './use-words.ts';

export type ComposerProps = PartProps<'form', ComposerState>;

const MOST_ROWS = 8;

function asksToSend(event: globalThis.KeyboardEvent): boolean {
  // Safari ends a composition before the Enter that confirmed it, which only its key code gives away.
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return false;
  return event.ctrlKey || event.metaKey || !isTouchOnly();
}

/** The text box and its Send button. Only sending is ever held, never typing. */
export const Composer = forwardRef<HTMLElement, ComposerProps>(function Composer(props, ref) {
  const words = useWords();
  const client = useChatClient();
  const hintId = useId();
  const state = useComposer();
  const { draft, setDraft, send, held, maxLength } = state;

  async function submit() {
    const result = await send();
    if (result.held) announce(client, words(`held.${result.held}`, { limit: maxLength }));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!asksToSend(event.nativeEvent)) return;
    event.preventDefault();
    if (!event.repeat) void submit();
  }

  return usePart('form', 'composer', {
    props,
    ref,
    state,
    own: {
      'data-held': held,
      onSubmit(event) {
        event.preventDefault();
        void submit();
      },
      children: (
        <>
          <div className="turnwise-field">
            <textarea
              className="turnwise-input"
              // With the stylesheet it also grows for lines that wrap.
              rows={draft.split('\n', MOST_ROWS).length}
              dir={draft ? 'auto' : undefined}
              aria-label={words('message')}
              aria-invalid={held === 'too-long' || undefined}
              placeholder={words('placeholder')}
              value={draft}
              onChange={(event) => setDraft(event.target.value)}
              onKeyDown={onKeyDown}
            />
            <button
              type="submit"
              className="turnwise-send"
              aria-label={words('send')}
              aria-disabled={held !== undefined}
              aria-describedby={held && hintId}
              // Focus stays in the box, and a phone's keyboard stays up.
              onMouseDown={(event) => event.preventDefault()}
            >
              <Icon name="send" />
            </button>
          </div>
          <p id={hintId} className="turnwise-hint" hidden={!held || draft.trim() === ''}>
            {held && words(`held.${held}`, { limit: maxLength })}
          </p>
        </>
      ),
    },
  });
});
