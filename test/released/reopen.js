// Opens stored records as a returning visitor's browser would, and notes what the public names show.
// Pinning runs this with the released package and keeps the notes. The test runs it with today's.
import { isDeepStrictEqual } from 'node:util';

const DAY_MS = 86_400_000;
const TURN_FIELDS =
  `id conversationKey createdAt status reason evidence detail runIds content dismissed sentAgain
  repeats stop omittedFiles uncheckedFiles`.split(/\s+/);

export const USER = 'ada';

/** A `ChatStorage` over two maps. */
export function storageOver(records, files) {
  return {
    keys: () => [...records.keys()],
    get: (key) => records.get(key) ?? null,
    set: (key, value) => records.set(key, value),
    remove: (key) => records.delete(key),
    subscribe: () => () => {},
    files: {
      keys: async () => [...files.keys()],
      get: async (key) => files.get(key),
      set: async (key, blob) => files.set(key, blob),
      remove: async (key) => files.delete(key),
    },
  };
}

export function toolsWith(execute) {
  const tool = { description: 'A tool', parameters: { type: 'object' } };
  return { locate: { ...tool, execute }, pay: { ...tool, execute, needsApproval: true }, ask: tool };
}

const mapValues = (object, change) =>
  new Map(Object.entries(object).map(([key, value]) => [key, change(value)]));
const publicFields = (turn) => Object.fromEntries(TURN_FIELDS.map((field) => [field, turn[field]]));
const hang = () => new Promise(() => {});

/** For each stored turn, the fields that are as they were. Saving a turn again must not lose what is known of it. */
function keptFields(before, records) {
  const turns = Object.entries(before).filter(([key]) => key.includes(']:turn:'));
  return turns.map(([key, { data }]) => {
    const after = JSON.parse(records.get(key)).data;
    const kept = Object.keys(data).filter(
      (field) => field !== 'revision' && isDeepStrictEqual(data[field], after[field]),
    );
    return Object.fromEntries(kept.map((field) => [field, true]));
  });
}

/**
 * @param kit The package's exports, with React's `createElement`, and `render(element)` and `wait(ms)`.
 * @param visit What an earlier visit stored.
 * @param [server] A `fetch` to come back online with. Without it, the server never answers.
 */
export async function reopen(kit, visit, server) {
  const online = new AbortController();
  const reconnected = new Promise((resolve) => online.signal.addEventListener('abort', resolve));
  const fetch = (...request) => reconnected.then(() => server(...request));
  let toolRuns = 0;
  const records = mapValues(visit.records, JSON.stringify);
  const client = kit.createChatClient({
    backend: kit[visit.backend]({ ...visit.options, fetch }),
    storage: storageOver(
      records,
      mapValues(visit.files, (text) => new Blob([text])),
    ),
    userId: USER,
    policy: visit.policy,
    tools: toolsWith(() => {
      toolRuns += 1;
      return hang();
    }),
    patienceMs: DAY_MS,
    polling: { fastMs: 50, steadyMs: 50, idleMs: 50 },
  });

  const shown = { calls: {}, widgetOpen: false };
  function List() {
    const { conversations } = kit.useConversations();
    shown.conversations = conversations.map(({ key, title, unread }) => ({ key, title, unread }));
    return null;
  }
  function Call({ id, name, runId }) {
    const { state, result } = kit.useToolCall({ id, name, arguments: {} }, runId);
    shown.calls[id] = { state, result };
    return null;
  }
  const { createElement } = kit;
  const hooks = [createElement(List), ...visit.calls.map((call) => createElement(Call, call))];
  const widget = { client, footer: null, onOpenChange: (open) => (shown.widgetOpen = open) };
  const unmount = kit.render(
    visit.hasWidget
      ? createElement(kit.ChatWidget, widget)
      : createElement(kit.ChatProvider, { client }, ...hooks),
  );

  function look() {
    const { conversationKey, draft, attachments, turns } = client.getSnapshot();
    const view = { conversationKey, draft, attachments, turns: turns.map(publicFields), ...shown, toolRuns };
    return JSON.parse(JSON.stringify(view));
  }

  await kit.wait(300);
  const notes = { offline: look() };
  if (server) {
    online.abort();
    await kit.wait(1000);
    const { turns, calls } = look();
    notes.online = {
      turns: turns.map(({ status, reason }) => ({ status, reason })),
      calls: Object.values(calls).map(({ state }) => state),
      toolRuns,
      keptFields: keptFields(visit.records, records),
    };
  }
  unmount();
  return JSON.parse(JSON.stringify(notes));
}

/** A `fetch` that gives the recorded answer to each of Travila's operations, and none to any other. */
export function replay(answers) {
  return async (url) => {
    const answer = answers[url.split('/').at(-1)];
    return answer ? Response.json(answer.body, { status: answer.status }) : hang();
  };
}
