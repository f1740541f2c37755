import { expect, onTestFinished, test, vi } from 'vitest';
import { createMemoryStore } from '../../../src/server/http/send-store.ts';
import { holdRequests, question, setUp } from '../setup.ts';

const ONCE = { 'Idempotency-Key': 'turn-1' };
const down = () => Promise.reject(new Error('The store is down.'));

test('a repeat gets the first response, and no limit counts it', async () => {
  const allow = vi.fn(() => true);
  const { post, sim } = setUp({ allow, sendLimit: { max: 1 } });
  const first = await post('send-message', question('a'), ONCE);
  expect(await post('send-message', question('a'), ONCE)).toMatchObject({ status: 200, raw: first.raw });
  expect([sim.sends.length, allow.mock.calls.length]).toEqual([1, 1]);
});

test('a repeat on another server waits for a first copy that is in flight', async () => {
  const sendStore = createMemoryStore();
  const get = vi.spyOn(sendStore, 'get');
  const held = holdRequests((...call) => one.sim.fetch(...call));
  const one = setUp({ sendStore, fetch: held.fetch });
  const other = setUp({ sendStore });
  const first = one.post('send-message', question('a'), ONCE);
  await held.arrived;
  const second = other.post('send-message', question('a'), ONCE);
  await vi.waitUntil(() => get.mock.calls.length, 20_000);
  held.release();
  expect(await second).toMatchObject({ status: 200, raw: (await first).raw });
  expect([one.sim.sends.length, other.sim.sends.length]).toEqual([1, 0]);
});

test('a repeat of an ambiguous send is not sent', async () => {
  const { post, sim } = setUp();
  sim.inject({ type: 'lost-response' });
  await post('send-message', question('a'), ONCE);
  expect((await post('send-message', question('a'), ONCE)).status).toBe(502);
  expect(sim.sends).toHaveLength(1);
});

test('send keys are per user', async () => {
  const { post, sim } = setUp();
  const ann = await post('send-message', question('a'), ONCE);
  const bob = await post('send-message', question('b'), { ...ONCE, 'X-Login': 'bob' });
  expect([ann.body.runId, bob.body.runId]).toEqual(sim.sends.map(({ runId }) => runId));
});

test.each([
  [503, 0, { claim: down }],
  [503, 0, { claim: async () => false, get: down }],
  [504, 0, { claim: async () => false, get: async () => null }],
  [200, 1, { claim: async () => true, set: down }],
])('a failing store gives %i after %i sends, never a refusal', async (status, sends, sendStore) => {
  const { post, sim } = setUp({ sendStore, timeoutMs: sends ? undefined : 1 });
  expect((await post('send-message', question('a'), ONCE)).status).toBe(status);
  expect(sim.sends).toHaveLength(sends);
});

test('the memory store forgets its oldest responses, but no send in flight', async () => {
  const store = createMemoryStore();
  await store.claim('in flight', 1e9);
  for (let index = 0; index <= 10_000; index++) await store.set(`key ${index}`, 'x', 1e9);
  expect([await store.get('key 0'), await store.get('key 10000')]).toEqual([undefined, 'x']);
  await store.set('large', 'x'.repeat(20_000_001), 1e9);
  await store.claim('next', 1e9);
  expect([await store.get('large'), await store.claim('in flight', 1e9)]).toEqual([undefined, false]);
});

test.each([
  ['send-message', 1000],
  ['create-thread', 300],
])('by default, all users together get %s %i times an hour', async (operation, max) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { post } = setUp({ fetch: async () => Response.json({ thread: { threadId: 't' } }) });
  const call = (user) => post(operation, question('a'), { 'X-Login': `user-${user}` });
  for (let user = 0; user < max; user++) expect((await call(user)).status).toBe(200);
  const refused = await call(max);
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, '3600']);
  vi.setSystemTime(Date.now() + 3_600_000);
  expect((await call(max)).status).toBe(200);
});
