import { expect, test } from 'vitest';
import { answer, FOREVER, KEY, pass, setUp, wireMessage } from '../../support/chat.ts';

async function reading(state) {
  const t = await setUp();
  t.sim.inject(answer('read', state, { times: Infinity }));
  await t.client.checkAgain();
  return t;
}

test("another client's run is shown as activity, holds the send and makes no turn", async () => {
  const t = await setUp();
  t.sim.sendAsOtherClient(KEY, 'Other', FOREVER);
  await t.client.checkAgain();
  expect(await t.send()).toEqual({ held: 'conversation-active' });
  expect(t.now()).toMatchObject({ activity: 'active', turns: [] });
});

test.each([{}, { activeRunning: false }, { activeRunId: 'r' }])('the state %j is idle', async (state) => {
  expect((await reading(state)).now()).toMatchObject({ activity: 'idle', contact: 'online' });
});

test('an active run with another id is not my turn running', async () => {
  const t = await setUp();
  t.sim.inject(answer('send', { runId: 'mine' }));
  await t.send();
  t.sim.sendAsOtherClient(KEY, 'Other', FOREVER);
  await pass(5000);
  expect([t.now().activity, t.seen]).toEqual(['active', ['sending', 'accepted']]);
});

test('an idle conversation does not free the send while a turn is unresolved', async () => {
  const t = await setUp();
  t.sim.inject(answer('send', { runId: 'mine' }));
  await t.send('Hi', 5000);
  expect(t.now()).toMatchObject({ activity: 'idle', held: 'turn-open' });
  await pass(25_000);
  expect(t.now()).toMatchObject({ activity: 'idle', held: 'turn-unknown' });
});

test('sequences beyond 2^53 and of different lengths are shown in numeric order', async () => {
  const sequences = ['9007199254740993', '9007199254740992', '10', '9'];
  const t = await reading({ messageHistory: sequences.map((n) => wireMessage('USER', n, n)) });
  expect(t.shown()).toEqual(sequences.toReversed());
  expect(t.now().exchanges.at(-1).question.sequence).toBe('9007199254740993');
});

test('the activity sequence does not order messages', async () => {
  const messageHistory = [
    wireMessage('USER', 'second', '2', { activitySequence: '1' }),
    wireMessage('USER', 'first', '1', { activitySequence: '2' }),
  ];
  expect((await reading({ messageHistory, activitySequence: '1' })).shown()).toEqual(['first', 'second']);
});

test('a conversation key alone gives no access', async () => {
  const t = await setUp({ sim: { auth: { secretKey: 'sk_1' } } });
  await t.send();
  expect([t.now().contact, t.turn().status, t.turn().reason]).toEqual(['denied', 'not-sent', 'denied']);
});

test('the display follows the stored history, even when it shrinks', async () => {
  const t = await setUp();
  for (const text of ['One', 'Two']) await t.send(text, 3000);
  t.sim.compact(KEY, 2);
  await t.client.checkAgain();
  expect(t.shown()).toEqual(['Two', 're: Two']);
});
