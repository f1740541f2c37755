import { forwardRef, memo, useRef, type ReactNode } from 'react';
import type { Exchange } from '../core/timeline.ts';
import { useTranscript, type TranscriptState } from '../hooks/use-transcript.ts';
import { ExchangeView } from './exchange-view.tsx';
import { Icon } from './icon.tsx';
import { useFollowing } from './use-following.ts';
import { usePart, type PartProps } from './use-part.ts';
import { useWords } from './use-words.ts';
import { useView } from './view-options.ts';

export type TranscriptProps = Omit<PartProps<'div', TranscriptState>, 'children'> & {
  /** Shown once the conversation is known to be empty, such as `<Welcome />`. */
  empty?: ReactNode;
};

const Row = memo(function Row({ exchange }: { exchange: Exchange }) {
  const View = useView().components?.Exchange ?? ExchangeView;
  return <View exchange={exchange} />;
});

/** The scrolling list of questions, replies and their statuses. It carries `data-history` and `data-away`. */
export const Transcript = forwardRef<HTMLElement, TranscriptProps>(function Transcript(
  { empty, ...props },
  ref,
) {
  const words = useWords();
  const state = useTranscript();
  const { exchanges, history } = state;
  const box = useRef<HTMLElement>(null);
  const { away, toEnd } = useFollowing(box, state);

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
      'data-history': history,
      'data-away': away ? '' : undefined,
      children: (
        <>
          <div className="turnwise-exchanges">
            {exchanges.length === 0 &&
              (history === 'ready' ? empty : <p className="turnwise-placeholder">{words(history)}</p>)}
            {exchanges.map((exchange) => (
              <Row key={exchange.key} exchange={exchange} />
            ))}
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
