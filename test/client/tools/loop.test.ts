import { describe, expect, test } from 'vitest';
import { answer, KEY, pass } from '../../support/chat.ts';
import { after, MODES, never, ORDER, rounds, withTool } from './setup.ts';

const order = (id) => ({ name: 'order', arguments: { id } });
const circular = {};
circular.self = circular;

describe.each(MODES)('in %s mode', (mode) => {
  test('several rounds run in turn, and parallel calls are answered together, by their ids', async () => {
    const t = await withTool(mode, { execute: ({ id }) => after(900 / id, { found: id }) });
    await t.ask(rounds([order(1), order(2)], [order(3)]), 15_000);
    expect(
      t.submissions().map(({ results }) => results.map((r) => [r.toolCallId, r.resultJson.found])),
    ).toEqual([
      [
        ['call-1', 1],
        ['call-2', 2],
      ],
      [['call-3', 3]],
    ]);
    expect([t.turn().status, t.shown().at(-1), t.sends()]).toEqual(['completed', 'Done', 1]);
  });

  test.each([
    ['throws', () => JSON.parse('{'), /JSON/],
    ['rejects with a string', () => Promise.reject('No stock'), /^No stock$/],
    ['never ends', never, /did not finish within 2000 ms.*may have taken effect/],
    ['gives a circular object', () => circular, /ran, but its result is not JSON/],
    ['gives a BigInt', () => 1n, /ran, but its result is not JSON/],
    ['gives a function', () => () => {}, /ran, but its result is not JSON/],
  ])('a handler that %s gives the agent an error, and the run goes on', async (_, execute, words) => {
    const t = await withTool(mode, { execute, timeoutMs: 2000 });
    await t.ask(rounds([ORDER]));
    expect([t.results(), t.turn().status]).toEqual([[{ error: expect.stringMatching(words) }], 'completed']);
  });

  test.each([
    [undefined, {}],
    [0, { result: 0 }],
    [['a'], { result: ['a'] }],
  ])('the result %j goes as the object %j', async (given, sent) => {
    const t = await withTool(mode, { execute: () => given });
    await t.ask(rounds([ORDER]));
    expect(t.results()).toEqual([sent]);
  });

  test('the signal aborts at the time limit', async () => {
    const t = await withTool(mode, { execute: never, timeoutMs: 5000 });
    await t.ask(rounds([ORDER]), 4000);
    const { signal } = t.execute.mock.calls[0][1];
    expect(signal.aborted).toBe(false);
    await pass(5000);
    expect(signal.aborted).toBe(true);
  });

  test('a 410 for a result that already arrived is not an error, and nothing is repeated', async () => {
    const t = await withTool(mode);
    t.sim.inject({ type: 'repeated-request', operation: 'results' });
    await t.ask(rounds([ORDER], [order(8)]), 15_000);
    expect([t.results(), t.submissions().length]).toEqual([[{ found: 7 }, { found: 8 }], 2]);
    expect(t.turn().status).toBe('completed');
  });

  test('a result that is too large becomes an error, and the others of its round are kept', async () => {
    const t = await withTool(mode, { execute: ({ id }) => ({ text: 'x'.repeat(id) }) });
    t.sim.inject({ type: 'http', status: 413, operation: 'results' });
    await t.ask(rounds([order(1), order(500)]));
    expect(t.results()).toEqual([{ text: 'x' }, { error: expect.stringMatching(/too large/) }]);
  });

  test.each(['locate', 'constructor'])('the undeclared tool %s is shown and never answered', async (name) => {
    const t = await withTool(mode);
    await t.ask(rounds([{ name }, ORDER]), 60_000);
    expect(t.now().exchanges[0].pendingCalls).toMatchObject([{ name }]);
    expect([t.results(), t.submissions().length, t.turn().status]).toEqual([
      [{ found: 7 }],
      1,
      'needs-action',
    ]);
  });

  test('a late result settles nothing, and takes no outcome from a newer run', async () => {
    const t = await withTool(mode);
    t.sim.inject({ type: 'slow', phase: 'request', ms: 3000, operation: 'results' });
    await t.ask(rounds([ORDER]), 2500);
    t.sim.cancel(KEY);
    t.sim.sendAsOtherClient(KEY, 'Other', { durationMs: 10 });
    await pass(40_000);
    expect([t.submissions().length, t.results(), t.turn().status]).toEqual([1, [], 'unknown']);
  });
});

test('the synchronous loop echoes each cursor untouched', async () => {
  const t = await withTool('sync', {}, { polling: { fastMs: 60_000, steadyMs: 60_000 } });
  await t.ask(rounds([ORDER], [ORDER]));
  expect(
    t.requests('submit').map(({ operation, body }) => [operation, body.runId, body.clientToolCursor]),
  ).toEqual([
    ['submit-client-tool-results-sync', 'run-1', 'cursor-1'],
    ['submit-client-tool-results-sync', 'run-1', 'cursor-2'],
  ]);
  expect(t.turn()).toMatchObject({ status: 'completed', evidence: 'response' });
});

test('a cursor is opaque', async () => {
  const t = await withTool('sync');
  const clientToolCursor = ' 9007199254740993/+=é\n';
  const pendingClientTools = [{ id: 'c', name: 'order', argumentsJson: { id: 7 } }];
  const status = 'AGENT_STATUS_AWAITING_CLIENT_TOOLS';
  t.sim.inject(answer('send', { runId: 'r', status, pendingClientTools, clientToolCursor }));
  t.sim.inject({ type: 'slow', ms: 10, operation: 'read' });
  t.sim.inject({ type: 'slow', ms: 1000, operation: 'read' });
  await t.send('Hi', 900);
  expect(t.submissions()).toMatchObject([{ runId: 'r', clientToolCursor }]);
});

test('after a lost answer, the synchronous loop carries on by polling', async () => {
  const t = await withTool('sync');
  t.sim.inject({ type: 'lost-response', operation: 'results' });
  await t.ask(rounds([ORDER], [order(8)]), 15_000);
  expect(t.submissions().at(-1)).not.toHaveProperty('clientToolCursor');
  expect([t.results(), t.turn().status]).toEqual([[{ found: 7 }, { found: 8 }], 'completed']);
});
