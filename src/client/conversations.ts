import type { ConversationSetup } from '../core/backend.ts';
import { hashText, type TurnRecord } from '../core/turn.ts';
import type { Context } from './context.ts';
import type { Attachments } from './files/attachments.ts';

const MOST_CONVERSATIONS = 200;
const TITLE_LENGTH = 60;

export type Conversations = ReturnType<typeof createConversations>;

/** Which conversation is on screen, and the making of new ones. */
export function createConversations(
  { store, vault, turns, drafts, records, calls, settings }: Context,
  attachments: Attachments,
) {
  const created = records.conversations;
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

  function moveDraft(from: string | undefined, to: string | undefined) {
    drafts.move(from, to);
    attachments.move(from, to);
  }

  async function create(turn: TurnRecord): Promise<string> {
    const { backend, requestTimeoutMs } = settings();
    const firstLine = turn.content?.text.trim().split('\n', 1)[0] || (turn.content?.files?.[0]?.name ?? '');
    const title = [...firstLine.slice(0, 2 * TITLE_LENGTH)].slice(0, TITLE_LENGTH).join('');
    const { key } = await calls.make(requestTimeoutMs, (call) =>
      backend.createConversation({ ...call, title }),
    );
    created.set(key, { title, createdAt: Date.now() });
    created.trim(MOST_CONVERSATIONS, ({ createdAt }) => createdAt);
    // Earlier messages that never left go along, or their text would be out of reach.
    turns.save(turns.in(undefined).map((each) => ({ ...each, conversationKey: key })));
    return key;
  }

  async function setUp(key: string) {
    const { backend, requestTimeoutMs, policy, tools = {} } = settings();
    const record = created.get(key);
    // A host's own conversation is the host's to configure.
    if (!record) return;
    const hasTools = Object.keys(tools).length > 0;
    const declared = hasTools ? await (await import('./tools/runner.ts')).declareTools(tools) : undefined;
    const setup: ConversationSetup = { policy, tools: declared ?? (record.hadTools ? [] : undefined) };
    const wanted = String(hashText(JSON.stringify(setup)));
    if (record.setup === wanted) return;
    // A request whose answer is lost may have changed the set-up all the same.
    const hadTools = record.hadTools || hasTools;
    const note = (applied: string | undefined) => {
      // It may have been renamed or deleted meanwhile.
      const latest = created.get(key);
      if (latest) created.set(key, { ...latest, hadTools, setup: applied });
    };
    note(undefined);
    await calls.make(requestTimeoutMs, async (call) => backend.setUpConversation?.(key, setup, call));
    note(wanted);
  }

  return {
    open,
    moveDraft,

    /** Creates and sets up the turn's conversation. Each step is saved, so a later send resumes it. */
    async prepare(turn: TurnRecord): Promise<string> {
      const key = turn.conversationKey ?? (await create(turn));
      await setUp(key);
      return key;
    },

    /** Exchanges records with a storage that has just been opened. */
    connect() {
      if (current() !== undefined) remember();
      // Someone who has begun a new conversation before storage was allowed stays in it.
      else if (!settings().conversationKey && drafts.get() === '') open(vault.read('current', '')?.key);
    },

    /** A new conversation gets its key from whichever tab created it. */
    follow(turn: TurnRecord, before: TurnRecord | undefined) {
      const named = turn.sentFrom === '' && turn.conversationKey !== undefined && !before?.conversationKey;
      if (!named || current() !== undefined || !store.getState().started) return;
      moveDraft(undefined, turn.conversationKey);
      open(turn.conversationKey);
    },
  };
}
