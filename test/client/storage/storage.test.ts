import { expect, test, vi } from 'vitest';
import { KEY, LOST_REQUEST, pass, setUp } from '../../support/chat.ts';

const PREFIX = 'turnwise:["travila:/api",null]:';
const stored = (t) => [...t.data].flat().join('\n');

test('records written as version 1 keep opening', async () => {
  const t = await setUp();
  t.close();
  t.data.set(
    `${PREFIX}turn:t1`,
    `{"version":1,"data":{"id":"t1","conversationKey":"c1","createdAt":1700000000000,"status":"unknown",
    "reason":"no-response","runIds":[],"content":{"text":"Kept"},"revision":4,"textHash":1,"sentFrom":"c1",
    "baseline":{"atRest":true}}}`,
  );
  t.data.set(`${PREFIX}draft:c1`, '{"version":1,"data":{"text":"Half typed"}}');
  t.data.set(`${PREFIX}current:`, '{"version":1,"data":{"key":"c1"}}');
  const next = t.open({ conversationKey: undefined });
  await pass(1000);
  expect(next.now()).toMatchObject({ conversationKey: KEY, draft: 'Half typed', held: 'turn-unknown' });
  expect(next.shown()).toEqual(['Kept']);
});

test('damaged and newer records are skipped and left alone', async () => {
  const t = await setUp();
  const records = [
    [`${PREFIX}turn:a`, '{"version":1,"da'],
    [`${PREFIX}turn:b`, '{"version":1,"data":{"id":"b","status":7}}'],
    [`${PREFIX}turn:c`, '{"version":2,"data":{"id":"c"}}'],
    [`${PREFIX}draft:c1`, '{"version":2,"data":{"text":"Newer"}}'],
  ];
  for (const [key, value] of records) t.data.set(key, value);
  const next = t.open();
  expect(next.now()).toMatchObject({ draft: '', turns: [] });
  next.client.setDraft('Typed');
  await next.send('Hi', 3000);
  expect(next.statuses()).toEqual(['completed']);
  expect([...t.data]).toEqual(expect.arrayContaining(records));
});

const refuse = () => {
  throw new Error('Refused');
};
test.each([
  ['blocked', { keys: refuse, get: refuse, set: refuse, remove: refuse, subscribe: refuse }],
  ['full', { keys: () => [], get: () => null, set: refuse, remove() {}, subscribe: () => () => {} }],
])('with storage %s, the chat works from memory and tells the host once', async (_, storage) => {
  const onStorageError = vi.fn();
  const t = await setUp({ storage, onStorageError });
  await t.send('Hi', 3000);
  expect(t.statuses()).toEqual(['completed']);
  expect(onStorageError).toHaveBeenCalledOnce();
});

test('a draft and a created conversation survive a reload, for their own user only', async () => {
  const t = await setUp({ conversationKey: undefined, userId: 'a' });
  await t.send('Hi', 3000);
  t.client.setDraft('Next');
  await pass(1000);
  t.close();
  const [same, other] = [t.open(), t.open({ userId: 'b' })];
  await pass();
  expect([same.shown(), same.now().draft]).toEqual([['Hi', 're: Hi'], 'Next']);
  expect(other.now()).toMatchObject({ conversationKey: undefined, draft: '', turns: [] });
});

test('a completed turn keeps its outcome and drops its text, and no credential is stored', async () => {
  const t = await setUp({ travila: { apiKey: 'pk_key', getToken: () => 'jwt_token' } });
  await t.send('Private words');
  expect(stored(t)).toContain('Private words');
  await pass(3000);
  expect(stored(t)).not.toMatch(/Private words|pk_key|jwt_token/);
  expect(t.open().statuses()).toEqual(['completed']);
});

test('a failed turn drops its text once a later turn is sent', async () => {
  const t = await setUp();
  t.sim.script({ status: 'failed' });
  for (const text of ['Private words', 'Next']) await t.send(text, 3000);
  expect(t.statuses()).toEqual(['failed', 'completed']);
  expect(stored(t)).not.toContain('Private words');
});

test("a tab that has lost contact never replaces another tab's outcome with unknown", async () => {
  const t = await setUp({ sim: { runMs: 5000 } });
  const cutOff = t.open({ extend: { readConversation: () => Promise.reject(new Error('Down')) } });
  await t.send('Hi', 60_000);
  expect([t, cutOff, t.open()].map((tab) => tab.turn().status)).toEqual(Array(3).fill('completed'));
});

test('records are bounded, and one that holds the send is never evicted', async () => {
  const t = await setUp();
  t.sim.inject(LOST_REQUEST);
  await t.send('Oldest', 30_000);
  t.close();
  for (let n = 0; n < 205; n++) {
    const data = { ...t.turn(), id: `${n}`, conversationKey: 'old', createdAt: Date.now(), dismissed: true };
    t.data.set(`${PREFIX}turn:${n}`, JSON.stringify({ version: 1, data }));
  }
  await t.open({ conversationKey: t.sim.createConversation() }).send('Newest');
  expect([...t.data.keys()].filter((key) => key.includes(':turn:'))).toHaveLength(200);
  expect(t.open().turn()).toMatchObject({ status: 'unknown', content: { text: 'Oldest' } });
});
