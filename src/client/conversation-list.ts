import type { ConversationSummary } from '../core/backend.ts';
import { isNews } from '../core/conversation-marks.ts';
import { toFailure } from '../core/failure.ts';
import type { Services } from './send/deliver.ts';

const MOST_MARKS = 200;

export const LIST_KEY = ['conversations'] as const;

/** Records what the person has had on screen, until the result is called. */
export function watchSeen({ store, turns, records }: Services): () => void {
  function mark() {
    const { conversationKey, rules, closed } = store.getState();
    const own = turns.in(conversationKey);
    // A turn that runs on after an approval may need the person again.
    const seen = records.seen.store.getState().get(conversationKey ?? '');
    const turn = own.findLast((each) => isNews(each) || each.createdAt === seen?.createdAt);
    if (
      !turn ||
      !rules.visible ||
      closed ||
      (seen?.createdAt === turn.createdAt && seen.status === turn.status)
    )
      return;
    records.seen.set(conversationKey ?? '', { createdAt: turn.createdAt, status: turn.status });
    records.seen.trim(MOST_MARKS, ({ createdAt }) => createdAt);
  }
  mark();
  return store.subscribe(mark);
}

/** Changes to the list of conversations. Each shows only once the server has confirmed it. */
export function createListCommands({
  store,
  turns,
  records,
  cache,
  calls,
  conversations,
  settings,
}: Services) {
  /** A confirmed change shows at once, since the next read of the list may be slow or fail. */
  async function changeList(change: (list: ConversationSummary[]) => ConversationSummary[]) {
    const { queryClient } = cache;
    await queryClient.cancelQueries({ queryKey: LIST_KEY });
    queryClient.setQueryData<ConversationSummary[]>(LIST_KEY, (list) => list && change(list));
    void queryClient.invalidateQueries({ queryKey: LIST_KEY });
  }

  return {
    async renameConversation(key: string, title: string) {
      const { backend, requestTimeoutMs } = settings();
      if (!backend.renameConversation) throw new Error('Turnwise: this backend cannot rename conversations.');
      await calls.make(requestTimeoutMs, async (call) => backend.renameConversation?.(key, title, call));
      const record = records.conversations.get(key);
      if (record) records.conversations.set(key, { ...record, title });
      await changeList((list) => list.map((each) => (each.key === key ? { ...each, title } : each)));
    },

    async deleteConversation(key: string) {
      const { backend, requestTimeoutMs } = settings();
      if (!backend.deleteConversation) throw new Error('Turnwise: this backend cannot delete conversations.');
      await calls
        .make(requestTimeoutMs, async (call) => backend.deleteConversation?.(key, call))
        .catch((error: unknown) => {
          // It went on another device, or by a request whose answer was lost.
          if (toFailure(error).cause !== 'not-found') throw error;
        });
      // What was typed and never sent is not part of what the person deleted.
      conversations.moveDraft(key, undefined);
      if (store.getState().conversationKey === key) conversations.open(undefined);
      for (const turn of turns.in(key)) turns.withdraw(turn);
      for (const [id, call] of records.calls.store.getState())
        if (call.conversationKey === key) records.calls.remove(id);
      records.conversations.remove(key);
      records.seen.remove(key);
      await changeList((list) => list.filter((each) => each.key !== key));
    },
  };
}
