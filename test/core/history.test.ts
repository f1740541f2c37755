import { expect, test } from 'vitest';
import { answer, KEY, LOST_REQUEST, pass, setUp } from '../support/chat.ts';

test.each([
  ['this page', (t) => t.send('yes', 3000)],
  ['another device', async (t) => (t.sim.sendAsOtherClient(KEY, 'yes'), pass(20_000))],
])(
  'after a "yes" from %s, a baseline that finds the history empty gives a lost "yes" no answer',
  async (_, first) => {
    const t = await setUp();
    await first(t);
    t.sim.inject(answer('read', {}));
    t.sim.inject(LOST_REQUEST);
    await t.send('yes', 40_000);
    expect(t.turn()).toMatchObject({ status: 'unknown', reason: 'no-response' });
    expect([t.shown(), t.now().trimmed]).toEqual([['yes', 're: yes', 'yes'], false]);
  },
);

test('stored turns tell a new page that an empty history was not always so', async () => {
  const t = await setUp();
  t.sim.sendAsOtherClient(KEY, 'yes');
  await pass(20_000);
  await t.send('Thanks', 3000);
  t.close();
  t.sim.inject(answer('read', {}, { times: 2 }));
  const next = t.open();
  await pass();
  t.sim.inject(LOST_REQUEST);
  await next.send('yes', 40_000);
  expect(next.turn()).toMatchObject({ status: 'unknown', reason: 'no-response', runIds: [] });
});

test('a compacted history is marked as trimmed, also after a reload, and a growing one is not', async () => {
  const t = await setUp();
  for (const text of ['One', 'Two']) await t.send(text, 3000);
  expect(t.now().trimmed).toBe(false);
  t.sim.compact(KEY, 2);
  await pass(15_000);
  expect([t.shown(), t.now().trimmed]).toEqual([['Two', 're: Two'], true]);
  await t.send('Three', 3000);
  const next = t.open();
  await pass();
  expect([t.now().trimmed, next.now().trimmed]).toEqual([true, true]);
});

test('a send during a run is not called queued unless the server says so', async () => {
  const t = await setUp({ sim: { policy: 'ignore', runMs: 10_000 }, policy: 'queue', sendWhileBusy: true });
  await t.send('One', 1000);
  await t.send('Two', 60_000);
  expect(t.seen).not.toContain('queued');
  expect(t.turn()).toMatchObject({ status: 'unknown', reason: 'not-in-history' });
});
