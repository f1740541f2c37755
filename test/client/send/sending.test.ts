import { describe, expect, test, vi } from 'vitest';
import { answer, FOREVER, KEY, LOST_REQUEST, pass, READS_FAIL, setUp } from '../../support/chat.ts';

const http = (status, more = {}) => ({ type: 'http', operation: 'send', status, ...more });

test.each([
  ['', 'empty'],
  [' \n ', 'empty'],
  ['x'.repeat(100_001), 'too-long'],
])('bad input %# is held as it is, with no turn and no request', async (text, held) => {
  const t = await setUp();
  t.client.setDraft(text);
  expect(await t.client.sendDraft()).toEqual({ held });
  expect([t.now().draft, t.statuses(), t.sends()]).toEqual([text, [], 0]);
});

test('the length limit is configurable, and counts an emoji as one character', async () => {
  const t = await setUp({ maxMessageLength: 2 });
  expect(await t.send('abc')).toEqual({ held: 'too-long' });
  expect(await t.send('😀😀')).toHaveProperty('turnId');
});

describe('the baseline', () => {
  test('is read afresh, so a lost "yes" does not take an answer that was not yet on screen', async () => {
    const t = await setUp();
    t.sim.sendAsOtherClient(KEY, 'yes');
    await pass(2000);
    t.sim.inject(LOST_REQUEST);
    await t.send('yes', 30_000);
    expect([t.statuses(), t.shown()]).toEqual([['unknown'], ['yes', 're: yes', 'yes']]);
  });

  test.each([
    ['fails', (sim) => sim.inject(READS_FAIL), 'unreachable'],
    ['finds a run', (sim) => sim.sendAsOtherClient(KEY, 'Other', FOREVER), 'busy'],
  ])('keeps the message in the browser when its read %s', async (_, arrange, reason) => {
    const t = await setUp();
    arrange(t.sim);
    await t.send();
    expect([t.turn().status, t.turn().reason, t.sends()]).toEqual(['not-sent', reason, 0]);
  });

  test('is missing if the tab went early, so the turn is not sent and can be edited', async () => {
    const t = await setUp();
    t.sim.inject({ type: 'slow', operation: 'read', ms: 5000 });
    await t.send();
    t.close();
    const next = t.open();
    await pass(8000);
    expect([next.statuses(), t.sends()]).toEqual([['not-sent'], 0]);
    next.client.edit(next.turn().id);
    expect(next.now()).toMatchObject({ draft: 'Hi', turns: [] });
  });
});

describe('a send that goes wrong', () => {
  test.each([
    http(408, { processed: true }),
    http(502, { processed: true }),
    { type: 'html', operation: 'send', processed: true },
    answer('send', { runId: 7 }, { processed: true }),
    http(400, { processed: true }),
    { type: 'repeated-request', operation: 'send' },
  ])('is found in the history after %j', async (fault) => {
    const t = await setUp();
    t.sim.inject(fault);
    await t.send('Hi', 5000);
    expect([t.statuses(), t.shown(), t.sends()]).toEqual([['completed'], ['Hi', 're: Hi'], 1]);
    expect(t.seen).not.toContain('not-sent');
  });

  test('is not called refused when a repeated POST meets its own run in the idle gap', async () => {
    const t = await setUp({ sim: { startDelayMs: 5000, questionInGap: false } });
    t.sim.inject({ type: 'repeated-request', operation: 'send' });
    await t.send('Hi', 10_000);
    expect(t.statuses()).toEqual(['completed']);
    expect(t.seen).not.toContain('not-sent');
  });

  test('is checking while the read after a refusal fails', async () => {
    const t = await setUp();
    t.sim.inject(http(400));
    t.sim.inject({ type: 'slow', operation: 'read', ms: 0 });
    t.sim.inject(READS_FAIL);
    await t.send('Hi', 2000);
    expect(t.statuses()).toEqual(['checking']);
    t.sim.clearFaults();
    await pass(5000);
    expect(t.statuses()).toEqual(['not-sent']);
  });

  test.each([
    [{}, 30_000],
    [{ mode: 'sync' }, 120_000],
    [{ sendTimeoutMs: 5000 }, 5000],
  ])('with %j is given %i ms, and never repeated', async (options, limit) => {
    const t = await setUp(options);
    t.sim.inject({ type: 'slow', operation: 'send', phase: 'request', ms: 999_000 });
    await t.send('Hi', limit - 200);
    expect(t.statuses()).toEqual(['sending']);
    await pass(400);
    expect(t.statuses()).toEqual(['checking']);
    await pass(60_000);
    expect([t.statuses(), t.sends()]).toEqual([['unknown'], 1]);
  });

  test('is settled by reads while its response is still on the way', async () => {
    const t = await setUp();
    t.sim.inject({ type: 'slow', operation: 'send', ms: 25_000 });
    await t.send('Hi', 5000);
    expect(t.statuses()).toEqual(['completed']);
  });
});

describe('the wait', () => {
  async function lost(options = {}, fault = LOST_REQUEST) {
    const t = await setUp(options);
    t.sim.inject(fault);
    await t.send();
    return t;
  }

  test('turns accepted into checking half-way, and into unknown at the end', async () => {
    const t = await lost({ patienceMs: 40_000 }, answer('send', { runId: 'r' }));
    const at = async (ms) => (await pass(ms), t.turn().status);
    const statuses = [await at(19_000), await at(3000), await at(17_000), await at(3000)];
    expect(statuses).toEqual(['accepted', 'checking', 'checking', 'unknown']);
  });

  test('looks three times after a sleep before it gives up', async () => {
    const t = await lost();
    vi.setSystemTime(Date.now() + 3_600_000);
    const before = t.reads();
    for (let step = 0; step < 200 && t.turn().status !== 'unknown'; step++) await pass(100);
    expect([t.turn().status, t.reads() - before]).toEqual(['unknown', 3]);
  });

  test('offers no second send until it is over', async () => {
    const t = await lost();
    expect((await t.client.sendAgain(t.turn().id)).held).toBe('turn-changed');
    expect(t.sends()).toBe(1);
  });

  test('gives way to news that "Send again" finds, which then sends nothing', async () => {
    const late = { type: 'slow', operation: 'send', phase: 'request', ms: 26_000 };
    const t = await lost({ sendTimeoutMs: 1000 }, late);
    await pass(25_500);
    expect(t.statuses()).toEqual(['unknown']);
    await pass(600);
    const again = t.client.sendAgain(t.turn().id);
    await pass(20_000);
    expect([await again, t.statuses(), t.sends()]).toEqual([{ held: 'turn-changed' }, ['completed'], 1]);
  });

  test.each([
    [true, undefined],
    [false, 'turn-unknown'],
  ])('with allowDismiss %s, dismissing leaves the label and the hold %s', async (allowDismiss, held) => {
    const t = await lost({ allowDismiss });
    await pass(30_000);
    t.client.dismiss(t.turn().id);
    expect([t.statuses(), t.now().held]).toEqual([['unknown'], held]);
  });
});

test('onTurnChange fires once for each change of status', async () => {
  const t = await setUp({ sim: { runMs: 10_000 } });
  await t.send('Hi', 60_000);
  expect(t.seen).toEqual(['sending', 'accepted', 'running', 'completed']);
});
