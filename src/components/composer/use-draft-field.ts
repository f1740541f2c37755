import { useState, type SyntheticEvent } from 'react';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useDraft } from '../../hooks/use-composer.ts';

/**
 * Binds a text box to the draft. Sent text leaves the draft a moment after Enter, and rewriting the box would
 * break an IME composition begun since, so the box keeps that text until the composition ends.
 */
export function useDraftField() {
  const { setDraft } = useChatClient();
  const draft = useDraft((text) => text);
  const [composing, setComposing] = useState('');
  const value = draft && composing.endsWith(draft) ? composing : draft;
  if (composing && composing !== value) setComposing('');

  function onInput({ currentTarget, nativeEvent }: SyntheticEvent<HTMLTextAreaElement>) {
    const text = currentTarget.value;
    const sent = value.slice(0, value.length - draft.length);
    setDraft(text.startsWith(sent) ? text.slice(sent.length) : text);
    setComposing((nativeEvent as InputEvent).isComposing ? text : '');
  }

  return { value, onChange: onInput, onCompositionEnd: onInput };
}
