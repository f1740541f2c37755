import type { ClipboardEventHandler, KeyboardEvent } from 'react';
import { isForIme } from '../internal/keys.ts';
import { isTouchOnly } from '../internal/touch.ts';
import { useDraftField } from './use-draft-field.ts';
import { useWords } from '../internal/use-words.ts';

const MOST_ROWS = 8;

interface TextBoxProps {
  invalid: boolean;
  onSend: () => void;
  onPaste: ClipboardEventHandler;
}

function asksToSend(event: KeyboardEvent): boolean {
  if (event.key !== 'Enter' || event.shiftKey || isForIme(event)) return false;
  return event.ctrlKey || event.metaKey || !isTouchOnly();
}

export function TextBox({ invalid, onSend, onPaste }: TextBoxProps) {
  const words = useWords();
  const field = useDraftField();

  function onKeyDown(event: KeyboardEvent) {
    if (!asksToSend(event)) return;
    event.preventDefault();
    if (!event.repeat) onSend();
  }

  return (
    <textarea
      className="turnwise-input"
      part="input"
      // With the stylesheet it also grows for lines that wrap.
      rows={field.value.split('\n', MOST_ROWS).length}
      dir={field.value ? 'auto' : undefined}
      aria-label={words('message')}
      aria-invalid={invalid || undefined}
      placeholder={words('placeholder')}
      {...field}
      onKeyDown={onKeyDown}
      onPaste={onPaste}
    />
  );
}
