import type { ClipboardEventHandler, KeyboardEvent } from 'react';
import { useChatClient } from '../hooks/chat-provider.tsx';
import { useDraft } from '../hooks/use-composer.ts';
import { isTouchOnly } from './touch.ts';
import { useWords } from './use-words.ts';

const MOST_ROWS = 8;

interface TextBoxProps {
  invalid: boolean;
  onSend: () => void;
  onPaste: ClipboardEventHandler;
}

function asksToSend(event: globalThis.KeyboardEvent): boolean {
  // Safari ends a composition before the Enter that confirmed it, which only its key code gives away.
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return false;
  return event.ctrlKey || event.metaKey || !isTouchOnly();
}

export function TextBox({ invalid, onSend, onPaste }: TextBoxProps) {
  const words = useWords();
  const { setDraft } = useChatClient();
  const draft = useDraft((text) => text);

  function onKeyDown(event: KeyboardEvent) {
    if (!asksToSend(event.nativeEvent)) return;
    event.preventDefault();
    if (!event.repeat) onSend();
  }

  return (
    <textarea
      className="turnwise-input"
      part="input"
      // With the stylesheet it also grows for lines that wrap.
      rows={draft.split('\n', MOST_ROWS).length}
      dir={draft ? 'auto' : undefined}
      aria-label={words('message')}
      aria-invalid={invalid || undefined}
      placeholder={words('placeholder')}
      value={draft}
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
    />
  );
}
