import { describe, expect, test, vi } from 'vitest';
import * as chat from '../../support/chat.ts';

const { answer, FOREVER, KEY, LOST_REQUEST, LOST_RESPONSE, pass, READS_FAIL, setUp } = chat;

test('five idle seconds with the previous COMPLETED never complete a turn early', async () => {
  const t = await setUp();
  await t.send('One', 3000);
  t.sim.script({ startDelayMs: 5000, durationMs: 5000 });
  t.seen.length = 0;
  await t.send('Two', 8000);
  expect(t.seen).toEqual(['sending', 'accepted', 'running']);
});

test("my reply, then another client's failure before my next read, is shown and unknown", async () => {
  const t = await setUp({ polling: { fastMs: 5000, steadyMs: 5000 } });
  await t.send('Hi', 1100);
  t.sim.sendAsOtherClient(KEY, 'Other', { status: 'failed' });
  await pass(6000);
  expect([t.statuses(), t.shown()]).toEqual([['unknown'], ['Hi', 're: Hi', 'Other']]);
});

test('a minute of failed reads in mid-run loses contact, then recovers the true outcome', async () => {
  const t = await setUp({ sim: { runMs: 10_000 } });
  await t.send('Hi', 1000);
  t.sim.inject(READS_FAIL);
  await pass(60_000);
  expect(t.now()).toMatchObject({ contact: 'lost', activity: 'unknown' });
  expect(t.seen.slice(-3)).toEqual(['running', 'checking', 'unknown']);
  t.sim.clearFaults();
  await pass(15_000);
  expect([t.statuses(), t.now().contact]).toEqual([['completed'], 'online']);
});

test.each([
  ['sending', { type: 'slow', operation: 'send', phase: 'request', ms: 25_000 }, 0],
  ['accepted', answer('send', { runId: 'r' }), 0],
  ['queued', answer('send', { status: 'AGENT_STATUS_QUEUED' }), 0],
  ['running', undefined, 0],
  ['needs-action', answer('send', { runId: 'r', status: 'AGENT_STATUS_AWAITING_CLIENT_TOOLS' }), 0],
  ['checking', LOST_REQUEST, 0],
  ['unknown', LOST_REQUEST, 30_000],
])('a reload while %s keeps the turn, holds the send and sends nothing', async (status, fault, ms) => {
  const t = await setUp({ mode: status === 'needs-action' ? 'sync' : 'async' });
  t.sim.script(FOREVER);
  if (fault) t.sim.inject(fault);
  await t.send('Hi', ms);
  expect(t.seen).toContain(status);
  t.close();
  const next = t.open();
  await pass(8000);
  expect(next.now().turns.map(({ id }) => id)).toEqual([t.turn().id]);
  expect((await next.send('More')).held).toMatch(/^turn-/);
  expect([next.shown(), t.sends()]).toEqual([['Hi'], 1]);
});

describe.each(['async', 'sync'])('in %s mode', (mode) => {
  test('two tabs that press Send together make one send, and the loser keeps its text', async () => {
    const t = await setUp({ mode });
    const tabs = [t, t.open()];
    await pass();
    tabs.forEach(({ client }, index) => (client.setDraft(`Tab ${index}`), client.sendDraft()));
    await pass(5000);
    const winner = Number(t.sim.sends[0].text.at(-1));
    expect(t.sends()).toBe(1);
    expect([tabs[winner].now().draft, tabs[1 - winner].now().draft]).toEqual(['', `Tab ${1 - winner}`]);
    expect(tabs.map((tab) => tab.statuses())).toEqual([['completed'], ['completed']]);
  });

  test('"yes" in two separate turns stays twice', async () => {
    const t = await setUp({ mode });
    for (const text of ['yes', 'yes']) await t.send(text, 3000);
    expect(t.shown()).toEqual(['yes', 're: yes', 'yes', 're: yes']);
    expect(t.statuses()).toEqual(['completed', 'completed']);
  });

  test('a second "yes" that is lost does not take the first answer', async () => {
    const t = await setUp({ mode });
    await t.send('yes', 3000);
    t.sim.inject(LOST_REQUEST);
    await t.send('yes', 30_000);
    expect(t.statuses()).toEqual(['completed', 'unknown']);
    expect(t.shown()).toEqual(['yes', 're: yes', 'yes']);
  });

  test('after a lost send, "Send again" stores one question, and the new turn owns the reply', async () => {
    const t = await setUp({ mode });
    t.sim.inject(LOST_REQUEST);
    await t.send('Hi', 30_000);
    const again = t.client.sendAgain(t.turn().id);
    await pass(5000);
    const stored = t.now().exchanges.filter(({ pending }) => !pending);
    const turn = { id: (await again).turnId, status: 'completed' };
    expect(stored).toMatchObject([{ turn, replies: [{ role: 'assistant' }] }]);
    expect(t.turn(0).status).toBe('unknown');
  });
});

test('a lost answer to create-thread is not sent, and keeps the text', async () => {
  const t = await setUp({ conversationKey: undefined });
  t.sim.inject({ ...LOST_RESPONSE, operation: 'create-thread' });
  await t.send('Hi', 30_000);
  expect([t.statuses(), t.shown(), t.sends()]).toEqual([['not-sent'], ['Hi'], 0]);
});

test('two tabs that start together make one conversation', async () => {
  const t = await setUp({ conversationKey: undefined });
  const other = t.open();
  await Promise.all([t.client.send('A'), other.client.send('B'), pass(5000)]);
  expect([t.requests('create-thread').length, t.sends()]).toEqual([1, 1]);
  expect([t, other].map((tab) => tab.now().conversationKey)).toEqual(
    Array(2).fill(t.sim.sends[0].conversationKey),
  );
});

test('offline, a send and two reloads leave the text once, and reconnecting sends nothing', async () => {
  const t = await setUp();
  vi.stubGlobal('navigator', { onLine: false });
  t.sim.inject({ type: 'lost-request', times: Infinity });
  t.client.setDraft('Hi');
  t.client.sendDraft();
  await pass(1000);
  t.close();
  const second = t.open();
  await pass(1000);
  second.close();
  const third = t.open();
  vi.unstubAllGlobals();
  t.sim.clearFaults();
  await pass(60_000);
  expect(third.turn()).toMatchObject({ status: 'not-sent', reason: 'offline' });
  expect([third.shown(), third.now().draft, t.sends()]).toEqual([['Hi'], '', 0]);
});
