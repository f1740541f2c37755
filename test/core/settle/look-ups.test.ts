import { expect, test } from 'vitest';
import { LOST_RESPONSE, pass, READS_FAIL, setUp } from '../../support/chat.ts';

test('a refused repeat of a send is not "not sent" once a look-up has found its run', async () => {
  let found = 0;
  // It finds the run once, and then nothing until the run is over.
  async function findRun() {
    if (sim.sends[0]?.outcome === 'completed') return { runId: 'run-1', status: 'completed' };
    return sim.sends.length && !found++ ? { runId: 'run-1', status: 'queued' } : undefined;
  }
  const { sim, send, seen } = await setUp({
    sim: { startDelayMs: 3_000, questionInGap: false },
    extend: { findRun },
  });
  sim.inject({ type: 'repeated-request', operation: 'send' });
  await send('Hi', 10_000);
  expect(seen).toContain('queued');
  expect(seen).not.toContain('not-sent');
  expect(seen.at(-1)).toBe('completed');
});

test('one "Check again" settles a dismissed turn whose run completed with no reply', async () => {
  const findRun = async () => ({ runId: 'run-1', status: 'completed' });
  const { sim, send, turn, client } = await setUp({ extend: { findRun } });
  sim.script({ reply: null });
  sim.inject(LOST_RESPONSE);
  const stop = sim.subscribe(() => sim.sends.length && (stop(), sim.inject(READS_FAIL)));
  await send('Hi', 120_000);
  client.dismiss(turn().id);
  expect(turn()).toMatchObject({ status: 'unknown', dismissed: true });
  sim.clearFaults();
  void client.checkAgain();
  await pass();
  expect(turn()).toMatchObject({ status: 'incomplete', reason: 'no-reply' });
});

const lose = () => Promise.reject(new Error('Lost'));

test.each([
  ['readRun', { readRun: lose }],
  ['findRun', { findRun: lose }],
])('with %s, an outcome is never inferred from the history, even while look-ups fail', async (_, extend) => {
  const t = await setUp({ extend });
  await t.send('Hi', 60_000);
  expect([t.shown(), t.turn().status, t.turn().reason]).toEqual([['Hi', 're: Hi'], 'unknown', 'reply-shown']);
});

test('with findRun, a lost send adopts no run from the history', async () => {
  const t = await setUp({ extend: { findRun: async () => undefined } });
  t.sim.inject(LOST_RESPONSE);
  await t.send('Hi', 60_000);
  expect(t.turn()).toMatchObject({ status: 'unknown', runIds: [] });
});

test('with readRun alone, a lost send cannot be looked up, so its run is inferred and then looked up', async () => {
  const readRun = async (_, runId) => ({ runId, status: t.sim.sends[0].outcome });
  const t = await setUp({ extend: { readRun } });
  t.sim.inject(LOST_RESPONSE);
  await t.send('Hi', 10_000);
  expect(t.turn()).toMatchObject({ status: 'completed', evidence: 'run-lookup' });
});
