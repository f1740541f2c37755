import { forwardRef, useId, useMemo, useRef, type KeyboardEvent } from 'react';
import { blockingFile } from '../core/attachment.ts';
import type { HoldReason } from '../core/gate.ts';
import { useChatClient } from '../hooks/chat-provider.tsx';
import { useAttachedFiles } from '../hooks/use-attachments.ts';
import { useComposer, type ComposerState } from '../hooks/use-composer.ts';
import { announce, useAnnouncement } from './announcer.tsx';
import { AttachmentList } from './attachment-list.tsx';
import { AttachButton, StopButton } from './composer-buttons.tsx';
import { Icon } from './icon.tsx';
import { isTouchOnly } from './touch.ts';
import { useFileIntake } from './use-file-intake.ts';
import { usePart, type PartProps } from './use-part.ts';
import { useWords } from './use-words.ts';

export type ComposerProps = PartProps<'form', ComposerState>;

const MOST_ROWS = 8;

function asksToSend(event: globalThis.KeyboardEvent): boolean {
  // Safari ends a composition before the Enter that confirmed it, which only its key code gives away.
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return false;
  return event.ctrlKey || event.metaKey || !isTouchOnly();
}

/** The text box with its files and buttons. Only sending is ever held, never typing. */
export const Composer = forwardRef<HTMLElement, ComposerProps>(function Composer(props, ref) {
  const words = useWords();
  const client = useChatClient();
  const hintId = useId();
  const ownRef = useRef<HTMLElement>(null);
  const state = useComposer();
  const { draft, setDraft, send, held, effect, maxLength } = state;
  const files = useAttachedFiles();
  const { limits, dragging, refusals, clearRefusals, pick, onPaste } = useFileIntake(ownRef);
  const explain = (reason: HoldReason) =>
    words(`held.${reason}`, {
      limit: maxLength,
      name: blockingFile(files, limits?.required ?? true)?.name ?? '',
    });
  useAnnouncement(refusals.join(' '));

  // The same elements each time, so that a keystroke does not draw them again.
  const stopButton = useMemo(() => <StopButton />, []);
  const attaching = useMemo(
    () => (
      <>
        <AttachmentList />
        {limits && <AttachButton accept={limits.accept} onPick={pick} />}
      </>
    ),
    [limits, pick],
  );

  async function submit() {
    const result = await send();
    if (result.held) announce(client, explain(result.held));
    else clearRefusals();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!asksToSend(event.nativeEvent)) return;
    event.preventDefault();
    if (!event.repeat) void submit();
  }

  return usePart('form', 'composer', {
    props,
    ref,
    ownRef,
    state,
    own: {
      'data-held': held,
      'data-effect': effect,
      onSubmit(event) {
        event.preventDefault();
        void submit();
      },
      children: (
        <>
          {dragging && <div className="turnwise-drop">{words('files.drop')}</div>}
          {refusals.length > 0 && (
            // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A long list scrolls.
            <div className="turnwise-refusals" tabIndex={0}>
              {refusals.map((text, index) => (
                <p key={index} className="turnwise-refusal">
                  <Icon name="alert" />
                  {text}
                </p>
              ))}
            </div>
          )}
          <div className="turnwise-field" part="field">
            {attaching}
            <textarea
              className="turnwise-input"
              part="input"
              // With the stylesheet it also grows for lines that wrap.
              rows={draft.split('\n', MOST_ROWS).length}
              dir={draft ? 'auto' : undefined}
              aria-label={words('message')}
              aria-invalid={held === 'too-long' || undefined}
              placeholder={words('placeholder')}
              value={draft}
              onChange={(event) => setDraft(event.target.value)}
              onKeyDown={onKeyDown}
              onPaste={onPaste}
            />
            <div className="turnwise-field-end">
              {stopButton}
              <button
                type="submit"
                className="turnwise-send"
                part="send"
                aria-label={effect === 'send' ? words('send') : undefined}
                aria-disabled={held !== undefined}
                aria-describedby={held && hintId}
                // Focus stays in the box, and a phone's keyboard stays up.
                onMouseDown={(event) => event.preventDefault()}
              >
                {effect === 'send' ? <Icon name="send" /> : words(`send.${effect}`)}
              </button>
            </div>
          </div>
          <p
            id={hintId}
            className="turnwise-hint"
            hidden={!held || (draft.trim() === '' && files.length === 0)}
          >
            {held && explain(held)}
          </p>
        </>
      ),
    },
  });
});
