import { forwardRef } from 'react';
import { useActivity, type ActivityState } from '../../hooks/use-activity.ts';
import { usePart, type PartProps } from '../internal/use-part.ts';
import { useWords } from '../internal/use-words.ts';

export type ActivityLineProps = PartProps<'div', ActivityState>;

/** Says whether any run is executing. It keeps its place when there is none, so that nothing jumps. */
export const ActivityLine = forwardRef<HTMLElement, ActivityLineProps>(function ActivityLine(props, ref) {
  const words = useWords();
  const state = useActivity();
  return usePart('div', 'activity', {
    props,
    ref,
    state,
    own: {
      'data-owner': state.owner,
      // While a run waits, its cards say what for.
      children: state.activity === 'active' && !state.waiting && (
        <>
          <span className="turnwise-pulse" aria-hidden="true" />
          {words(state.owner === 'other' ? 'activity.other' : 'activity.working')}
        </>
      ),
    },
  });
});
