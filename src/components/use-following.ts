import { useRef, useState, type RefObject } from 'react';
import { useLayoutEffectInBrowser } from '../hooks/use-layout-effect-in-browser.ts';
import { useConversationKey } from '../hooks/use-stores.ts';
import type { TranscriptState } from '../hooks/use-transcript.ts';
import { createFollower, type Follower } from './follower.ts';

/** Follows the conversation, lands at the start of a long reply, and tells whether the reader has left the end. */
export function useFollowing(boxRef: RefObject<HTMLElement | null>, { exchanges, history }: TranscriptState) {
  const key = useConversationKey();
  const [away, setAway] = useState(false);
  const follower = useRef<Follower>(undefined);
  const before = useRef({ key, exchanges, history });

  useLayoutEffectInBrowser(() => {
    follower.current = boxRef.current ? createFollower(boxRef.current, setAway) : undefined;
    return follower.current?.stop;
  }, [boxRef]);

  useLayoutEffectInBrowser(() => {
    const was = before.current;
    before.current = { key, exchanges, history };
    const last = exchanges.at(-1);
    const asked = last?.turn?.status === 'sending' && last.key !== was.exchanges.at(-1)?.key;
    if (asked || key !== was.key || was.history !== 'ready') return follower.current?.toEnd();

    const replied = exchanges.findLast(({ replies }) => replies.length > 0)?.replies.at(-1);
    const earlier = was.exchanges.findLast(({ replies }) => replies.length > 0)?.replies.at(-1);
    if (replied?.id !== earlier?.id) {
      const drawn = boxRef.current?.querySelectorAll('[data-role=assistant]');
      follower.current?.landAt(drawn?.[drawn.length - 1]);
    }
    follower.current?.adjust();
  }, [boxRef, key, exchanges, history]);

  return { away, toEnd: () => follower.current?.toEnd() };
}
