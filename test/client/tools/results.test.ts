import { expect, test } from 'vitest';
import { pass } from '../../support/chat.ts';
import { APPROVE, ORDER, rounds, withTool } from './setup.ts';

const resultOf = (bytes) => ({ execute: () => ({ text: 'x'.repeat(bytes) }) });
const storedBytes = (t) => [...t.data.values()].join('').length;
const RESULTS_FAIL = { type: 'lost-request', operation: 'results', times: Infinity };
const THREE_CALLS = rounds([ORDER, ORDER, ORDER]);

test.each([300_000, 100_000])(
  'three results of %i bytes stay within the bound, all arrive, and then leave storage',
  async (bytes) => {
    const t = await withTool('async', resultOf(bytes));
    const other = t.open();
    t.sim.inject(RESULTS_FAIL);
    await t.ask(THREE_CALLS);
    expect(storedBytes(t)).toBeLessThan(255_000);
    t.sim.clearFaults();
    await pass(30_000);
    expect(t.results().map(({ text }) => text.length)).toEqual([bytes, bytes, bytes]);
    expect([t.execute.mock.calls.length, other.turn().status]).toEqual([3, 'completed']);
    expect(storedBytes(t)).toBeLessThan(3_000);
  },
);

test('where the history holds no results, the newest that fit stay for the cards', async () => {
  const travila = { assumptions: { toolResultsKey: 'none' } };
  const t = await withTool('async', resultOf(100_000), { travila });
  await t.ask(rounds([ORDER], [ORDER], [ORDER]), 20_000);
  const kept = [...t.data]
    .filter(([, text]) => text.length > 100_000)
    .map(([key]) => key.match(/call-\d/)[0]);
  expect([t.turn().status, kept]).toEqual(['completed', ['call-2', 'call-3']]);
});

test('a result too large to store is not run again unasked after a reload', async () => {
  const t = await withTool('async', resultOf(300_000));
  t.sim.inject(RESULTS_FAIL);
  await t.ask(rounds([ORDER]));
  t.close();
  t.sim.clearFaults();
  const next = t.open();
  await pass(30_000);
  expect([t.execute.mock.calls.length, next.turn().status]).toEqual([1, 'needs-action']);
  await t.answer(APPROVE, next);
  expect([t.execute.mock.calls.length, next.turn().status]).toEqual([2, 'completed']);
});

test('if the server goes on listing a large result’s call, a later page asks the person and does not hang', async () => {
  const t = await withTool('async', resultOf(300_000));
  t.sim.inject({ type: 'body', operation: 'results', body: '{}', times: Infinity });
  await t.ask(rounds([ORDER]), 3000);
  t.close();
  t.sim.clearFaults();
  const next = t.open();
  await pass(10_000);
  await t.answer(APPROVE, next);
  expect([t.execute.mock.calls.length, next.turn().status]).toEqual([2, 'completed']);
});
