import { describe, expect, test } from 'vitest';
import { FOREVER, KEY, pass } from '../../support/chat.ts';
import { MODES, never, ORDER, rounds, withTool } from './setup.ts';

describe.each(MODES)('Stop in %s mode', (mode) => {
  async function stopped(script, cancel?, tool?) {
    const t = await withTool(mode, tool);
    if (cancel) t.cancel.mockImplementationOnce(cancel);
    await t.ask(script, 3000);
    void t.client.stop();
    await pass(3000);
    return t;
  }

  test('is only requested until the server confirms it', async () => {
    const t = await stopped(FOREVER, async () => {});
    expect(t.cancel.mock.calls).toMatchObject([[KEY, 'run-1', {}]]);
    expect([t.turn().status, t.turn().stop, t.now().held]).toEqual(['running', 'requested', 'turn-open']);
    t.sim.cancel(KEY);
    await pass(2000);
    expect([t.turn().status, t.turn().stop, t.now().held]).toEqual(['cancelled', undefined, undefined]);
  });

  test('that comes too late leaves the turn completed', async () => {
    const t = await stopped({ durationMs: 3500 }, async () => {});
    expect([t.cancel.mock.calls.length, t.turn().status, t.turn().stop]).toEqual([1, 'completed', undefined]);
  });

  test('whose request is lost says so, and can be tried again', async () => {
    const t = await stopped(FOREVER, () => Promise.reject(new TypeError('Failed to fetch')));
    expect([t.cancel.mock.calls.length, t.turn().status, t.turn().stop]).toEqual([
      1,
      'running',
      'unconfirmed',
    ]);
    await t.client.stop();
    await pass(2000);
    expect(t.turn().status).toBe('cancelled');
  });

  test("aborts a running handler's signal", async () => {
    const t = await stopped(rounds([ORDER]), undefined, { execute: never });
    expect([t.turn().status, t.execute.mock.calls[0][1].signal.aborted]).toEqual(['cancelled', true]);
  });

  test('starts no new handler while it is awaited, and leaves no run hanging', async () => {
    const t = await stopped({ rounds: [{ durationMs: 4000, calls: [ORDER] }] }, async () => {});
    expect([t.execute.mock.calls, t.results()]).toEqual([
      [],
      [{ error: expect.stringMatching(/asked to stop/) }],
    ]);
  });

  test("leaves another client's run alone", async () => {
    const t = await withTool(mode);
    t.sim.sendAsOtherClient(KEY, 'Theirs', FOREVER);
    await t.client.checkAgain();
    await t.client.stop();
    expect([t.now().activity, t.cancel.mock.calls]).toEqual(['active', []]);
  });

  test('does nothing without cancel', async () => {
    const t = await withTool(mode, {}, { travila: { mode } });
    await t.ask(FOREVER, 3000);
    await t.client.stop();
    expect([t.turn().status, t.turn().stop]).toEqual(['running', undefined]);
  });
});
