import { useRef, useState, type RefObject } from 'react';
import { useLayoutEffectInBrowser } from '../../hooks/use-layout-effect-in-browser.ts';
import { useConversationKey } from '../../hooks/use-stores.ts';
import type { TranscriptState } from '../../hooks/use-transcript.ts';
import { createFollower, type Follower } from './follower.ts';

/** Follows the conversation, lands at the start of a long reply, and tells whether the reader has left the end. */
export function useFollowing(boxRef: RefObject<HTMLElement | null>, { exchanges, history }: TranscriptState) {
  const key = useConversationKey();
  const [away, setAway] = useState(false);
  const follower = useRef<Follower>(undefined);
  const lastReply = useRef<Element>(undefined);
  const before = useRef({ key, exchanges, history });

  useLayoutEffectInBrowser(() => {
    follower.current = boxRef.current ? createFollower(boxRef.current, setAway) : undefined;
    return follower.current?.stop;
  }, [boxRef]);

  useLayoutEffectInBrowser(() => {
    const was = before.current;
    before.current = { key, exchanges, history };
    const drawn = [...(boxRef.current?.querySelectorAll('[data-role=assistant]') ?? [])];
    const lastSeen = lastReply.current;
    lastReply.current = drawn.at(-1);
    const last = exchanges.at(-1);
    const asked = last?.turn?.status === 'sending' && last.key !== was.exchanges.at(-1)?.key;
    if (asked || key !== was.key || was.history !== 'ready') return follower.current?.toEnd();

    // Where the last reply has left the page, as in a compaction, only the newest is taken for unseen.
    const seen = lastSeen ? drawn.indexOf(lastSeen) : -1;
    const unseen = lastSeen && seen < 0 ? drawn.at(-1) : drawn[seen + 1];
    if (unseen) follower.current?.landAt(unseen);
    follower.current?.adjust();
  }, [boxRef, key, exchanges, history]);

  return { away, toEnd: () => follower.current?.toEnd() };
}
