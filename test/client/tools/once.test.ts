import { describe, expect, test } from 'vitest';
import { FOREVER, KEY, pass } from '../../support/chat.ts';
import { after, APPROVE, MODES, never, ORDER, rounds, withTool } from './setup.ts';

describe.each(MODES)('in %s mode', (mode) => {
  test('a call in ten reads and two tabs runs once, and its saved result is uploaded again', async () => {
    const t = await withTool(mode, { execute: () => after(16_000, { found: 7 }) });
    t.open();
    t.sim.inject({ type: 'lost-request', operation: 'results' });
    await t.ask(rounds([ORDER]), 30_000);
    expect(t.requests('list-pending').length).toBeGreaterThan(10);
    expect(t.execute).toHaveBeenCalledOnce();
    expect(t.submissions()[1].results).toEqual(t.submissions()[0].results);
    expect([t.results(), t.turn().status]).toEqual([[{ found: 7 }], 'completed']);
  });

  test('a handler does not run again when the page clears its storage before the result has arrived', async () => {
    const t = await withTool(mode);
    t.sim.inject({ type: 'lost-request', operation: 'results', times: Infinity });
    await t.ask(rounds([ORDER]), 3000);
    t.data.clear();
    t.sim.clearFaults();
    await pass(20_000);
    expect(t.execute).toHaveBeenCalledOnce();
    expect([t.results(), t.turn().status]).toEqual([[{ found: 7 }], 'completed']);
  });

  test('a saved result is uploaded after a reload', async () => {
    const t = await withTool(mode);
    t.sim.inject({ type: 'lost-request', operation: 'results', times: Infinity });
    await t.ask(rounds([ORDER]), 3000);
    t.close();
    t.sim.clearFaults();
    const tab = t.open();
    await pass(10_000);
    expect([t.execute.mock.calls.length, t.results(), tab.turn().status]).toEqual([
      1,
      [{ found: 7 }],
      'completed',
    ]);
  });

  test('opening a conversation with finished calls runs no handler', async () => {
    const t = await withTool(mode);
    await t.ask(rounds([ORDER]));
    t.open({ storage: 'memory' });
    t.open();
    await pass(30_000);
    expect(t.execute).toHaveBeenCalledOnce();
  });

  test.each([
    ['approve', 2, { found: 7 }],
    ['deny', 1, { error: expect.stringMatching(/may have taken effect/) }],
  ])('a reload in mid-handler waits for the person, who can %s a rerun', async (type, runs, result) => {
    const t = await withTool(mode);
    t.execute.mockImplementationOnce(never);
    await t.ask(rounds([ORDER]), 3000);
    t.close();
    const tab = t.open();
    await pass(90_000);
    expect([t.execute.mock.calls.length, t.submissions()]).toEqual([1, []]);
    await t.answer({ type }, tab);
    expect([t.execute.mock.calls.length, t.results(), tab.turn().status]).toEqual([
      runs,
      [result],
      'completed',
    ]);
  });

  test("another client's call is never run or answered, even if the person approves it", async () => {
    const t = await withTool(mode);
    await t.send('Mine', 3000);
    t.sim.sendAsOtherClient(KEY, 'Theirs', rounds([ORDER]));
    await pass(30_000);
    expect(t.now().exchanges.at(-1).pendingCalls).toHaveLength(1);
    await t.answer(APPROVE);
    expect([t.execute.mock.calls, t.submissions()]).toEqual([[], []]);
  });

  test('a queued turn runs its own calls, and not those of the run ahead', async () => {
    const sim = { policy: 'queue', toolTimeoutMs: 8000 };
    const t = await withTool(mode, {}, { sim, policy: 'queue', sendWhileBusy: true });
    t.sim.sendAsOtherClient(KEY, 'Theirs', rounds([{ name: 'order', arguments: { id: 1 } }]));
    await t.ask(rounds([ORDER]), 20_000);
    expect([t.execute.mock.calls.length, t.results(), t.shown().at(-1)]).toEqual([1, [{ found: 7 }], 'Done']);
  });

  test('a call is answered while its conversation is off screen', async () => {
    const t = await withTool(mode);
    await t.ask(rounds([ORDER]), 100);
    t.client.newConversation();
    await pass(10_000);
    expect(t.results()).toEqual([{ found: 7 }]);
  });
});

test('a round with more calls than are remembered still runs each once', async () => {
  const t = await withTool('async');
  await t.ask({ ...rounds(Array(205).fill(ORDER)), ...FOREVER }, 6000);
  expect([t.execute.mock.calls.length, t.results().length]).toEqual([205, 205]);
});
