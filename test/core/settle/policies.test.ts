import { describe, expect, test } from 'vitest';
import { FOREVER, KEY, pass, setUp } from '../../support/chat.ts';

describe.each(['async', 'sync'])('interrupt policies in %s mode', (mode) => {
  /** Another client's run starts while our request is on its way. */
  async function collide(policy, queuedAhead?) {
    const t = await setUp({ mode, sim: { policy } });
    t.sim.inject({ type: 'slow', operation: 'send', phase: 'request', ms: 200 });
    await t.send();
    t.sim.sendAsOtherClient(KEY, 'Other', { durationMs: 40_000, reply: 'Theirs' });
    if (queuedAhead) t.sim.sendAsOtherClient(KEY, queuedAhead);
    await pass(2000);
    return t;
  }

  test.each([
    ['reject', 'REJECT_NEW'],
    ['interrupt', 'CANCEL_ONGOING'],
    ['queue', 'QUEUE'],
    ['ignore', 'IGNORE'],
  ])('%s goes on the wire as its full enum value', async (policy, name) => {
    const t = await setUp({ mode, policy, conversationKey: undefined });
    await t.send();
    const settings = t.requests('update-settings').map(({ body }) => body.settings);
    expect(settings).toEqual([{ interruptPolicy: `INTERRUPT_POLICY_${name}` }]);
  });

  test('under reject, a send during a run is not sent and keeps its text', async () => {
    const t = await collide('reject');
    expect(t.turn()).toMatchObject({ status: 'not-sent', reason: 'busy', content: { text: 'Hi' } });
  });

  test('under interrupt, the old turn is cancelled and the new one runs', async () => {
    const sim = { policy: 'interrupt', syncWaitMs: 500 };
    const t = await setUp({ mode, sim, policy: 'interrupt', sendWhileBusy: true });
    t.sim.script({ ...FOREVER, partial: 'Half' });
    await t.send('One', 1000);
    await t.send('Two', 5000);
    expect(t.statuses()).toEqual(['cancelled', 'completed']);
    expect(t.shown()).toEqual(['One', 'Half', 'Two', 're: Two']);
    expect(t.now().exchanges[0].replies[0].interrupted).toBe(true);
  });

  test('under queue, a message waits outside the history for as long as the other run lasts', async () => {
    const t = await collide('queue');
    await pass(35_000);
    expect(t.now().exchanges.at(-1)).toMatchObject({ pending: true, turn: { id: t.turn().id } });
    expect(t.seen).not.toContain('unknown');
    await pass(40_000);
    expect(t.shown()).toEqual(['Other', 'Theirs', 'Hi', 're: Hi']);
    expect(['completed', 'unknown']).toContain(t.turn().status);
  });

  test('under queue, several messages drain in the order sent', async () => {
    const sim = { policy: 'queue', syncWaitMs: 500, runMs: 5000 };
    const t = await setUp({ mode, sim, policy: 'queue', sendWhileBusy: true });
    for (const text of ['A', 'B', 'C']) await t.send(text, 1000);
    await pass(60_000);
    expect(t.shown()).toEqual(['A', 're: A', 'B', 're: B', 'C', 're: C']);
    expect(t.sends()).toBe(3);
  });

  test('queued, then dropped by a changed policy: idle with nothing of mine is unknown', async () => {
    const t = await collide('queue', 'Ahead');
    t.sim.setPolicy(KEY, 'reject');
    await pass(80_000);
    expect(t.turn()).toMatchObject({ status: 'unknown', reason: 'not-in-history' });
  });

  test('under ignore, the other run completing leaves mine unknown, with its text', async () => {
    const t = await collide('ignore');
    await pass(70_000);
    expect(t.turn()).toMatchObject({ status: 'unknown', reason: 'not-in-history', content: { text: 'Hi' } });
    expect(t.seen).not.toContain('completed');
  });
});

test('a turn that has ended does not take the question of a later one with the same text', async () => {
  const t = await setUp({ mode: 'sync', sim: { policy: 'queue', startDelayMs: 0 }, policy: 'queue' });
  // The first run is inferred from a read, which leaves the second turn unsure of its question.
  for (const script of [{ syncStatus: null }, { status: 'cancelled' }, { syncStatus: null }]) {
    t.sim.script({ durationMs: script.status ? 10 : 1000, ...script });
    await t.send('yes', 8000);
  }
  await pass(30_000);
  expect(t.statuses()).toEqual(['completed', 'cancelled', 'completed']);
});
