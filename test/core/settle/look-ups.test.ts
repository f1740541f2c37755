import { expect, test } from 'vitest';
import { LOST_RESPONSE, pass, READS_FAIL, setUp } from '../../support/chat.ts';

test('a refused repeat of a send is not "not sent" once a look-up has found its run', async () => {
  let found = 0;
  const findRun = async () =>
    sim.sends.length && !found++ ? { runId: 'run-1', status: 'queued' } : undefined;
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
