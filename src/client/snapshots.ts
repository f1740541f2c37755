import { shallow } from 'zustand/vanilla/shallow';
import { previewsOf } from '../core/previews.ts';
import type { ChatClient, ChatSnapshot } from './chat-client.ts';
import type { Services } from './send/deliver.ts';
import { activityOf, contactOf, failureOf, holdOf } from './selectors.ts';

/** The stores and the cache as one value, for hosts that do not use the hooks. */
export function createSnapshots({
  store,
  turns,
  drafts,
  cache,
  timeline,
  previews,
  records,
  attachments,
}: Services): Pick<ChatClient, 'getSnapshot' | 'subscribe'> {
  let sources: unknown[] = [];
  let snapshot: ChatSnapshot | undefined;

  return {
    getSnapshot() {
      const chat = store.getState();
      const key = chat.conversationKey;
      const state = cache.state(key);
      const draft = drafts.get(key);
      const latest = [chat, state, records.attachments.store.getState(), previews.getState()];
      if (!snapshot || !shallow(sources, latest)) {
        sources = latest;
        const exchanges = timeline(state, turns.in(key));
        snapshot = {
          conversationKey: key,
          turns: turns.in(key),
          exchanges,
          previews: exchanges.flatMap((exchange) =>
            previewsOf(exchange, previews.getState()[exchange.turn?.runIds.at(-1) ?? '']),
          ),
          activity: activityOf(chat, key, state),
          contact: contactOf(failureOf(chat, key)),
          held: holdOf(chat, key, state),
          draft,
          attachments: attachments.in(key),
        };
      }
      return snapshot.draft === draft ? snapshot : (snapshot = { ...snapshot, draft });
    },

    subscribe(listener) {
      // A read updates the cache and then the turns; a listener should never see one without the other.
      let due = false;
      function tell() {
        if (!due) queueMicrotask(() => due && ((due = false), listener()));
        due = true;
      }
      const stops = [
        store,
        drafts.store,
        previews,
        records.attachments.store,
        cache.queryClient.getQueryCache(),
      ].map((each) => each.subscribe(tell));
      return () => {
        due = false;
        stops.forEach((stop) => stop());
      };
    },
  };
}
