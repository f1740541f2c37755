import { focusManager } from '@tanstack/react-query';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FOREVER, KEY, pass, READS_FAIL, setUp } from '../../support/chat.ts';
import { APPROVE, BOOK, ORDER, rounds, withTool } from '../tools/setup.ts';

async function readsIn(t, ms) {
  const before = t.reads();
  await pass(ms);
  return t.reads() - before;
}

test('reads come fast after a send, ease to 1.5 s, and are 15 s apart when idle', async () => {
  const t = await setUp();
  expect(await readsIn(t, 61_000)).toBe(4);
  t.sim.script(FOREVER);
  await t.send();
  expect(await readsIn(t, 1200)).toBe(2);
  await pass(5000);
  expect(await readsIn(t, 15_000)).toBe(10);
});

test('the pace is configurable', async () => {
  expect(await readsIn(await setUp({ polling: { idleMs: 2000 } }), 10_500)).toBe(5);
});

test('failing reads back off, yet stay at most 15 s apart', async () => {
  const t = await setUp();
  t.sim.inject(READS_FAIL);
  await pass(120_000);
  const count = await readsIn(t, 150_000);
  expect(count).toBeGreaterThanOrEqual(10);
  expect(count).toBeLessThan(20);
});

test('Retry-After is obeyed, even by "Check again"', async () => {
  const t = await setUp();
  t.sim.script(FOREVER);
  await t.send();
  t.sim.inject({ type: 'http', operation: 'read', status: 429, retryAfterSeconds: 40 });
  await pass(1000);
  const before = t.reads();
  expect(await t.client.checkAgain()).toBe(false);
  await pass(38_000);
  expect(t.reads()).toBe(before);
  await pass(3000);
  expect([t.now().contact, t.statuses()]).toEqual(['online', ['running']]);
});

test('a read that never answers loses contact at its time limit', async () => {
  const t = await setUp({ requestTimeoutMs: 2000 });
  t.sim.inject({ type: 'slow', operation: 'read', ms: 999_000 });
  const checked = t.client.checkAgain();
  await pass(2001);
  expect([await checked, t.now().contact]).toEqual([false, 'lost']);
});

test('a read that began before one already applied is dropped', async () => {
  const t = await setUp();
  t.sim.sendAsOtherClient(KEY, 'Other');
  t.sim.inject({ type: 'slow', operation: 'read', ms: 5000 });
  t.client.checkAgain();
  await pass(2000);
  await t.client.checkAgain();
  await pass(3100);
  expect([t.shown(), t.now().activity]).toEqual([['Other', 're: Other'], 'idle']);
});

test('a conversation off screen is polled until its turn is settled, and no longer', async () => {
  const t = await setUp({ sim: { runMs: 5000 } });
  await t.send();
  t.client.newConversation();
  await pass(8000);
  expect([t.seen.at(-1), t.statuses()]).toEqual(['completed', []]);
  expect(await readsIn(t, 60_000)).toBe(0);
});

test('going back shows each of the last five histories at once, and older ones are let go', async () => {
  const t = await setUp({ conversationKey: undefined });
  const keys = [...'abcdefg'].map((text) => t.sim.createConversation({ history: [{ role: 'user', text }] }));
  for (const key of keys) {
    t.client.openConversation(key);
    await pass(10);
  }
  t.client.openConversation(keys[1]);
  expect(t.shown()).toEqual(['b']);
  t.client.openConversation(keys[0]);
  expect(t.shown()).toEqual([]);
  await pass(10);
  expect(t.shown()).toEqual(['a']);
});

test('polling goes on when the clock is put back', async () => {
  const t = await setUp({ sim: { runMs: 20_000 } });
  await t.send('Hi', 6_000);
  vi.setSystemTime(Date.now() - 3_600_000);
  expect(await readsIn(t, 10_000)).toBeGreaterThan(5);
});

test('a stopped client makes no more requests', async () => {
  const t = await setUp();
  t.sim.inject({ type: 'slow', operation: 'read', ms: 1000 });
  await t.send();
  t.close();
  expect([await readsIn(t, 60_000), t.sends()]).toEqual([0, 0]);
});

test('Retry-After lasts its two seconds when the clock is put back', async () => {
  const t = await setUp();
  t.sim.inject({ type: 'http', operation: 'read', status: 429, retryAfterSeconds: 2 });
  await t.client.checkAgain();
  vi.setSystemTime(Date.now() - 3_600_000);
  expect([await readsIn(t, 1900), await readsIn(t, 200), t.now().contact]).toEqual([0, 1, 'online']);
});

test.each([
  ['a run with no reply is judged', { reply: null, durationMs: 3000 }, 'incomplete'],
  ['a failed run is seen to fail', { status: 'failed', durationMs: 3000 }, 'failed'],
])('%s when the clock is put back in mid-run', async (_, script, status) => {
  const t = await setUp();
  t.sim.script(script);
  await t.send('Hi', 1000);
  vi.setSystemTime(Date.now() - 3_600_000);
  await pass(10_000);
  expect(t.statuses()).toEqual([status]);
});

test('a tool result is submitted again when the clock is put back', async () => {
  const t = await withTool('async');
  t.sim.inject({ type: 'lost-request', operation: 'results', times: Infinity });
  await t.ask(rounds([ORDER]), 3000);
  t.close();
  vi.setSystemTime(Date.now() - 3_600_000);
  t.sim.clearFaults();
  const next = t.open();
  await pass(10_000);
  expect(next.statuses()).toEqual(['completed']);
});

function hidePage() {
  focusManager.setFocused(false);
  onTestFinished(() => focusManager.setFocused(undefined));
}

test('a hidden page is not polled, unless a turn holds the send', async () => {
  const t = await setUp({ sim: { runMs: 5000 } });
  await t.send();
  hidePage();
  await pass(8000);
  expect([t.statuses(), await readsIn(t, 60_000)]).toEqual([['completed'], 0]);
});

test.each([
  ['the server’s', BOOK],
  ['a client tool’s', ORDER],
])('while %s approval waits in a hidden page, reads come at the idle rate', async (_, call) => {
  const t = await withTool('async', { needsApproval: true });
  await t.ask(rounds([call]));
  hidePage();
  await pass(1500);
  expect(await readsIn(t, 60_000)).toBe(4);
  focusManager.setFocused(true);
  expect(await readsIn(t, 3100)).toBe(3);
  await t.answer(APPROVE);
  expect(t.statuses()).toEqual(['completed']);
});

test('a closed tab’s lease ends when the clock is put back', async () => {
  const t = await setUp();
  t.sim.inject({ type: 'slow', operation: 'send', phase: 'request', ms: 999_000 });
  await t.send();
  t.close();
  vi.setSystemTime(Date.now() - 3_600_000);
  const next = t.open();
  await pass(5000);
  expect(next.statuses()).toEqual(['checking']);
});
