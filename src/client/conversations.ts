import type { ConversationSetup } from '../core/backend.ts';
import type { TurnRecord } from '../core/turn.ts';
import type { Context } from './context.ts';
import type { StoredRecord } from './records.ts';

const MOST_CONVERSATIONS = 200;
const TITLE_LENGTH = 60;

export type Conversations = ReturnType<typeof createConversations>;

/** Which conversation is on screen, and the making of new ones. */
export function createConversations({ store, vault, turns, drafts, calls, settings }: Context) {
  const created = new Map<string, StoredRecord<'conversation'>>();
  const current = () => store.getState().conversationKey;

  function remember() {
    // A host that names the conversation remembers it too.
    if (settings().conversationKey) return;
    const key = current();
    if (key === undefined) vault.remove('current', '');
    else vault.write('current', '', { key });
  }

  function open(key: string | undefined) {
    if (key === current()) return;
    store.setState({ conversationKey: key });
    remember();
    settings().onConversationChange?.(key);
  }

  function keep(key: string, record: StoredRecord<'conversation'>) {
    created.set(key, record);
    vault.write('conversation', key, record);
  }

  async function create(turn: TurnRecord): Promise<string> {
    const { backend, requestTimeoutMs } = settings();
    const firstLine = turn.content?.text.trim().split('\n', 1)[0] ?? '';
    const title = [...firstLine.slice(0, 2 * TITLE_LENGTH)].slice(0, TITLE_LENGTH).join('');
    const { key } = await calls.make(requestTimeoutMs, (call) =>
      backend.createConversation({ ...call, title }),
    );
    keep(key, { title, createdAt: Date.now() });
    const oldest = [...created].sort(([, a], [, b]) => b.createdAt - a.createdAt).slice(MOST_CONVERSATIONS);
    for (const [old] of oldest) if (created.delete(old)) vault.remove('conversation', old);
    // Earlier messages that never left go along, or their text would be out of reach.
    turns.save(turns.in(undefined).map((each) => ({ ...each, conversationKey: key })));
    return key;
  }

  async function setUp(key: string) {
    const { backend, requestTimeoutMs, policy } = settings();
    const record = vault.read('conversation', key) ?? created.get(key);
    const setup: ConversationSetup = { policy };
    const wanted = JSON.stringify(setup);
    // A host's own conversation is the host's to configure.
    if (!record || record.setup === wanted) return;
    await calls.make(requestTimeoutMs, async (call) => backend.setUpConversation?.(key, setup, call));
    keep(key, { ...record, setup: wanted });
  }

  return {
    open,

    /** Creates and sets up the turn's conversation. Each step is saved, so a later send resumes it. */
    async prepare(turn: TurnRecord): Promise<string> {
      const key = turn.conversationKey ?? (await create(turn));
      await setUp(key);
      return key;
    },

    /** Exchanges records with a storage that has just been opened. */
    connect() {
      for (const key of vault.ids('conversation')) {
        const record = vault.read('conversation', key);
        if (record) created.set(key, record);
      }
      created.forEach((record, key) => keep(key, record));
      if (current() !== undefined) remember();
      // Someone who has begun a new conversation before storage was allowed stays in it.
      else if (!settings().conversationKey && drafts.get() === '') open(vault.read('current', '')?.key);
    },

    /** A new conversation gets its key from whichever tab created it. */
    follow(turn: TurnRecord, before: TurnRecord | undefined) {
      const named = turn.sentFrom === '' && turn.conversationKey !== undefined && !before?.conversationKey;
      if (!named || current() !== undefined || !store.getState().started) return;
      drafts.move(undefined, turn.conversationKey);
      open(turn.conversationKey);
    },
  };
}
