import { forwardRef, memo, useRef } from 'react';
import { useLayoutEffectInBrowser } from '../hooks/use-layout-effect-in-browser.ts';
import { useTranscript, type TranscriptState } from '../hooks/use-transcript.ts';
import { ExchangeView } from './exchange-view.tsx';
import { usePart, type PartProps } from './use-part.ts';
import { useWords } from './use-words.ts';

export type TranscriptProps = Omit<PartProps<'div', TranscriptState>, 'children'>;

const Row = memo(ExchangeView);

/** The scrolling list of questions, replies and their statuses. */
export const Transcript = forwardRef<HTMLElement, TranscriptProps>(function Transcript(props, ref) {
  const words = useWords();
  const state = useTranscript();
  const { exchanges, history } = state;
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffectInBrowser(() => {
    if (scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, [exchanges]);

  return usePart('div', 'transcript', {
    props,
    ref,
    ownRef: scroller,
    state,
    own: {
      role: 'region',
      'aria-label': words('transcript'),
      tabIndex: 0,
      'data-history': history,
      children: (
        <div className="turnwise-exchanges">
          {history === 'loading' && exchanges.length === 0 && (
            <p className="turnwise-note">{words('loading')}</p>
          )}
          {exchanges.map((exchange) => (
            <Row key={exchange.key} exchange={exchange} />
          ))}
        </div>
      ),
    },
  });
});
