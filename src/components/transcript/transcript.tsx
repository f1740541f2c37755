import { forwardRef, memo, useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { Exchange } from '../../core/timeline.ts';
import { useLayoutEffectInBrowser } from '../../hooks/use-layout-effect-in-browser.ts';
import { useConversationKey } from '../../hooks/use-stores.ts';
import { useTranscript, type TranscriptState } from '../../hooks/use-transcript.ts';
import { ExchangeView } from './exchange-view.tsx';
import { Icon } from '../../ui/icon.tsx';
import { useFollowing } from './use-following.ts';
import { usePart, type PartProps } from '../internal/use-part.ts';
import { useWindowedRows } from './use-windowed-rows.ts';
import { useWords } from '../internal/use-words.ts';
import { useView } from '../internal/view-options.ts';

export type TranscriptProps = Omit<PartProps<'div', TranscriptState>, 'children'> & {
  /** Shown once the conversation is known to be empty, such as `<Welcome />`. */
  empty?: ReactNode;
  /** With more exchanges than this, only those near the view are in the page, and find-in-page sees only those. Default 40. */
  windowAbove?: number;
};

const Row = memo(function Row({ exchange }: { exchange: Exchange }) {
  const View = useView().components?.Exchange ?? ExchangeView;
  return (
    <div className="turnwise-row" data-row={exchange.key}>
      <View exchange={exchange} />
    </div>
  );
});

/** The scrolling list of questions, replies and their statuses. It carries `data-history` and `data-away`. */
export const Transcript = forwardRef<HTMLElement, TranscriptProps>(function Transcript(
  { empty, windowAbove = 40, ...props },
  ref,
) {
  const words = useWords();
  const state = useTranscript();
  const { exchanges, history } = state;
  const conversationKey = useConversationKey();
  const box = useRef<HTMLElement>(null);
  const { slots, windowed, fill } = useWindowedRows(box, exchanges, windowAbove);
  const { away, toEnd } = useFollowing(box, state);
  useLayoutEffectInBrowser(() => void fill(), [slots]);

  // The browser's animated jump would aim at a height that changes on the way.
  function onKeyDown(event: KeyboardEvent) {
    if (!windowed || (event.target as Element).matches('input, textarea, select, [contenteditable]')) return;
    if (event.key === 'End') toEnd();
    else if (event.key === 'Home') box.current!.scrollTop = 0;
    else return;
    event.preventDefault();
  }

  function jump() {
    box.current?.focus({ preventScroll: true });
    toEnd();
  }

  return usePart('div', 'transcript', {
    props,
    ref,
    ownRef: box,
    state,
    own: {
      role: 'region',
      'aria-label': words('transcript'),
      tabIndex: 0,
      onKeyDown,
      'data-history': history,
      'data-away': away ? '' : undefined,
      children: (
        <>
          <div className="turnwise-exchanges">
            {exchanges.length === 0 &&
              (history === 'ready' ? empty : <p className="turnwise-placeholder">{words(history)}</p>)}
            {slots.map((slot) =>
              slot.row ? (
                // Two conversations can use the same message ids. A turn's is unique, and its row outlasts a new key.
                <Row key={slot.row.turn ? slot.key : `${conversationKey}\n${slot.key}`} exchange={slot.row} />
              ) : (
                <div key={slot.key} className="turnwise-gap" style={{ height: `${slot.height}px` }} />
              ),
            )}
          </div>
          {away && exchanges.length > 0 && (
            <div className="turnwise-jump">
              <button type="button" className="turnwise-button" onClick={jump}>
                <Icon name="down" />
                {words('jump')}
              </button>
            </div>
          )}
        </>
      ),
    },
  });
});
