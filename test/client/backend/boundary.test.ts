import { BackendError } from 'turnwise';
import { expect, test, vi } from 'vitest';
import { FOREVER, pass, setUp } from '../../support/chat.ts';

const message = { id: 'm', sequence: '1', role: 'assistant', parts: [{ type: 'text', text: 'Hello' }] };
const withMessage = (fields) => ({ messages: [{ ...message, ...fields }] });

async function withBackend(extend, options) {
  const failures = [];
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  const onEvent = (event) => event.type === 'failure' && failures.push(event);
  return { ...(await setUp({ extend, onEvent, ...options })), failures, printed };
}

test.each([
  ['result', undefined],
  ['messages', {}],
  ['messages.0', { messages: [null] }],
  ['messages.0.parts', withMessage({ parts: undefined })],
  ['messages.0.parts.0.text', withMessage({ parts: [{ type: 'text' }] })],
  ['messages.0.parts.0.type', withMessage({ parts: [{ type: 'txt', text: 'Hello' }] })],
  ['messages.0.parts.0.call', withMessage({ parts: [{ type: 'tool-call' }] })],
  ['messages.0.sequence', withMessage({ sequence: 'first' })],
  ['messages.0.role', withMessage({ role: 'bot' })],
  ['messages.0.finishReason', withMessage({ finishReason: 'max_tokens' })],
  [
    'messages.1.sequence',
    {
      messages: [
        { ...message, sequence: '10' },
        { ...message, id: 'n', sequence: '9' },
      ],
    },
  ],
  ['lastRunStatus', { messages: [], lastRunStatus: 'complete' }],
  ['activeRun.pending.0.type', { messages: [], activeRun: { id: 'r', pending: [{ id: 'c', name: 'n' }] } }],
])('a state with a wrong `%s` is a failed read, and the host is told the field', async (field, state) => {
  const t = await withBackend({ readConversation: async () => state });
  await pass(60_000);
  expect([t.now().contact, t.shown()]).toEqual(['lost', []]);
  expect(t.failures[0]).toMatchObject({ operation: 'readConversation', cause: 'bad-response', field });
  expect(t.printed.mock.calls).toEqual([
    [expect.stringContaining(`readConversation() gave an invalid \`${field}\``)],
  ]);
});

test.each([
  ['send', { runId: 'r', status: 'complete' }, 'status', 'checking'],
  ['send', { runId: 7 }, 'runId', 'checking'],
  ['createConversation', { id: 'k' }, 'key', 'not-sent'],
  ['readRun', { status: 'complete' }, 'status', 'running'],
])('%s that gives %j names `%s`, and the turn is %s', async (operation, result, field, status) => {
  const t = await withBackend({ [operation]: async () => result }, { conversationKey: undefined });
  t.sim.script(FOREVER);
  await t.send('Hi', 1000);
  expect([t.turn().status, t.turn().content.text]).toEqual([status, 'Hi']);
  expect(t.failures[0]).toMatchObject({ operation, field });
});

test('the host is told which statuses there are', async () => {
  const t = await withBackend({ send: async () => ({ status: 'complete' }) });
  await t.send();
  expect(t.turn().detail).toContain('expected one of queued, running, needs-action, completed');
});

test('a streamed piece that is not text ends the stream and shows nothing', async () => {
  const streamRun = (key, runId, { onText }) => new Promise(() => setTimeout(onText, 10, { messageId: 'm' }));
  const t = await withBackend({ streamRun });
  t.sim.script(FOREVER);
  await t.send('Hi', 200);
  expect([t.now().previews, t.failures[0].field]).toEqual([[], 'onText.text']);
});

test('null stands for an absent field, and fields of the host’s own are kept', async () => {
  const own = { ...message, runId: null, finishReason: null, mood: 'calm' };
  const t = await withBackend({
    readConversation: async () => ({ messages: [own], activeRun: null, lastRunStatus: null }),
    send: async () => ({ runId: null, status: null }),
  });
  await t.send();
  expect([t.now().activity, t.turn().status, t.failures]).toEqual(['idle', 'accepted', []]);
  expect(t.now().exchanges[0].replies[0]).toStrictEqual({ ...message, mood: 'calm' });
});

test('a BackendError from another bundle is understood', async () => {
  class OtherCopy extends Error {
    name = 'BackendError';
    cause = 'denied';
  }
  const t = await withBackend({ send: () => Promise.reject(new OtherCopy('No')) });
  await t.send();
  expect(t.turn()).toMatchObject({ status: 'not-sent', reason: 'denied', detail: 'No' });
});

test('a BackendError with a cause that does not exist proves nothing, and the host is told', async () => {
  const t = await withBackend({ send: () => Promise.reject(new BackendError('forbidden', 'No')) });
  await t.send();
  expect([t.turn().status, t.failures[0].field]).toEqual(['checking', 'BackendError.cause']);
});

test.each([undefined, null, 'text'])(
  'a method that throws %j at once is a failure like any other',
  async (thrown) => {
    const t = await withBackend({
      send() {
        throw thrown;
      },
    });
    await t.send();
    expect([t.turn().status, t.failures[0].cause]).toEqual(['checking', 'unreachable']);
  },
);

test('unchanged messages keep their identity, though the backend makes them anew and drops the first', async () => {
  let messages = ['1', '2', '3'].map((id) => ({ ...message, id, sequence: id }));
  const t = await withBackend({ readConversation: async () => structuredClone({ messages }) });
  const [, second, third] = t.now().exchanges[0].replies;
  messages = messages.slice(1);
  await t.client.checkAgain();
  expect(t.now().exchanges[0].replies[0]).toBe(second);
  expect(t.now().exchanges[0].replies[1]).toBe(third);
});

test.each([{}, { runId: 'r' }])(
  'after the receipt %j, a reply whose runId is null settles nothing',
  async (receipt) => {
    const question = { id: 'q', sequence: '0', role: 'user', parts: [{ type: 'text', text: 'Hi' }] };
    let state = { messages: [] };
    const t = await withBackend({
      readConversation: async () => state,
      async send() {
        state = { messages: [question, { ...message, runId: null }], lastRunStatus: 'completed' };
        return receipt;
      },
    });
    await t.send('Hi', 30_000);
    expect([t.turn().status, t.open().turn().status]).toEqual(['unknown', 'unknown']);
  },
);

test('a report may list its messages in any order', async () => {
  const messages = [
    { ...message, sequence: '2', runId: 'r' },
    { ...message, id: 'q', role: 'user' },
  ];
  const t = await withBackend({ send: async () => ({ runId: 'r', status: 'completed', messages }) });
  await t.send();
  expect(t.statuses()).toEqual(['completed']);
});

test('a refusal stands though its retryAfterMs is not a number', async () => {
  const t = await withBackend({
    send: () => Promise.reject(new BackendError('denied', 'No', { retryAfterMs: NaN })),
  });
  await t.send();
  expect(t.turn()).toMatchObject({ status: 'not-sent', reason: 'denied' });
});
