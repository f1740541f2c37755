import { shallow } from 'zustand/vanilla/shallow';
import type { ConversationState } from '../core/conversation.ts';
import { buildTimeline, reuseExchanges, type Exchange } from '../core/timeline.ts';
import type { TurnRecord } from '../core/turn.ts';

/** Lays a conversation out once for all who read it. */
export function createTimelineCache() {
  let sources: unknown[] = [];
  let exchanges: readonly Exchange[] = [];
  return (state: ConversationState | undefined, turns: readonly TurnRecord[]) => {
    const latest = [state, ...turns];
    if (!shallow(sources, latest)) exchanges = reuseExchanges(exchanges, buildTimeline(state, turns));
    sources = latest;
    return exchanges;
  };
}
