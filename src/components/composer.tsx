import { forwardRef, useId, type KeyboardEvent } from 'react';
import { useComposer, type ComposerState } from '../hooks/use-composer.ts';
import { Icon } from './icon.tsx';
import { usePart, type PartProps } from './use-part.ts';
import { useWords } from './use-words.ts';

export type ComposerProps = PartProps<'form', ComposerState>;

/** The text box and its Send button. Only sending is ever held, never typing. */
export const Composer = forwardRef<HTMLElement, ComposerProps>(function Composer(props, ref) {
  const words = useWords();
  const hintId = useId();
  const state = useComposer();
  const { draft, setDraft, send, held, maxLength } = state;

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  return usePart('form', 'composer', {
    props,
    ref,
    state,
    own: {
      'data-held': held,
      onSubmit(event) {
        event.preventDefault();
        void send();
      },
      children: (
        <>
          <div className="turnwise-field">
            <textarea
              className="turnwise-input"
              rows={1}
              dir="auto"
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
