import { useState, type SyntheticEvent } from 'react';
import { useChatClient } from '../../hooks/use-chat-client.ts';
import { useDraft } from '../../hooks/use-composer.ts';

/**
 * Binds a text box to the draft.
 *
 * Sent text leaves the draft a moment after Enter. If the person has begun an IME composition by then, changing
 * the box's value would break it. So until that composition ends, the box shows the sent text before the draft.
 */
export function useDraftField() {
  const { setDraft } = useChatClient();
  const draft = useDraft((text) => text);
  /** The whole text of the box while a composition is under way, and otherwise empty. */
  const [composingText, setComposingText] = useState('');
  const value = draft && composingText.endsWith(draft) ? composingText : draft;
  // Something other than a send has changed the draft.
  if (composingText && composingText !== value) setComposingText('');

  function onInput({ currentTarget, nativeEvent }: SyntheticEvent<HTMLTextAreaElement>) {
    const text = currentTarget.value;
    const alreadySent = value.slice(0, value.length - draft.length);
    setDraft(text.startsWith(alreadySent) ? text.slice(alreadySent.length) : text);
    setComposingText((nativeEvent as InputEvent).isComposing ? text : '');
  }

  return { value, onChange: onInput, onCompositionEnd: onInput };
}
