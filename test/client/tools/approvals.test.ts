import { describe, expect, test } from 'vitest';
import { KEY, pass } from '../../support/chat.ts';
import { APPROVE, BOOK, MODES, ORDER, rounds, withTool } from './setup.ts';

describe.each(MODES)('in %s mode', (mode) => {
  async function waiting(tool = { needsApproval: true }, call = ORDER) {
    const t = await withTool(mode, tool);
    await t.ask(rounds([call]));
    expect([t.turn().status, t.submissions()]).toEqual(['needs-action', []]);
    return t;
  }

  test('a reload at an approval runs nothing, and a double click runs it once', async () => {
    const t = await waiting();
    t.close();
    const tab = t.open();
    await pass(10_000);
    expect(t.execute).not.toHaveBeenCalled();
    void tab.client.answerCall('call-1', APPROVE);
    await t.answer(APPROVE, tab);
    expect([t.execute.mock.calls.length, t.results(), tab.turn().status]).toEqual([
      1,
      [{ found: 7 }],
      'completed',
    ]);
  });

  test('needsApproval as a function holds only the calls that it picks, each by its id', async () => {
    const t = await withTool(mode, { needsApproval: ({ id }) => id > 5 });
    await t.ask(
      rounds([ORDER, { name: 'order', arguments: { id: 1 } }, { name: 'order', arguments: { id: 9 } }]),
    );
    expect(t.results()).toEqual([{ found: 1 }]);
    await t.answer(APPROVE, t, 'call-3');
    expect([t.results(), t.turn().status]).toEqual([[{ found: 1 }, { found: 9 }], 'needs-action']);
  });

  test('a denial tells the agent the reason, and cannot be taken back', async () => {
    const t = await waiting();
    void t.client.answerCall('call-1', { type: 'deny', reason: ' Too dear ' });
    await t.answer(APPROVE);
    expect(t.results()).toEqual([{ error: 'The person denied this call. Reason: Too dear' }]);
    expect(t.execute).not.toHaveBeenCalled();
  });

  test('two tabs that approve together run it once', async () => {
    const t = await waiting();
    const other = t.open();
    await pass(1000);
    void other.client.answerCall('call-1', APPROVE);
    await t.answer(APPROVE);
    expect([t.execute.mock.calls.length, t.results()]).toEqual([1, [{ found: 7 }]]);
  });

  test('a click is not lost while another tab still holds the call', async () => {
    const t = await waiting();
    const other = t.open();
    await pass(1000);
    // An answer of the wrong kind takes the lock and changes nothing.
    void t.client.answerCall('call-1', { type: 'respond', result: 1 });
    await pass(100);
    await t.answer(APPROVE, other);
    expect(t.results()).toEqual([{ found: 7 }]);
  });

  test('an approval after the run has ended runs nothing', async () => {
    const t = await waiting();
    t.sim.cancel(KEY);
    await pass(2000);
    await t.answer(APPROVE);
    expect([t.execute.mock.calls, t.turn().status]).toEqual([[], 'cancelled']);
  });

  test("a tool without execute takes the person's first answer", async () => {
    const t = await waiting({ execute: null });
    void t.client.answerCall('call-1', { type: 'respond', result: { size: 'M' } });
    await t.answer({ type: 'respond', result: { size: 'L' } });
    expect([t.results(), t.turn().status]).toEqual([[{ size: 'M' }], 'completed']);
  });

  test.each([
    [APPROVE, { approved: true }, {}],
    [{ type: 'deny', reason: 'Not today' }, { approved: false, text: 'Not today' }, { error: 'Not today' }],
  ])("the server's approval takes %j once, by the call's id", async (answer, decision, result) => {
    const t = await waiting({}, BOOK);
    void t.client.answerCall('call-1', answer);
    await t.answer(answer);
    expect(t.decide.mock.calls).toMatchObject([[KEY, { runId: 'run-1', callId: 'call-1', ...decision }, {}]]);
    expect([t.results(), t.turn().status]).toEqual([[result], 'completed']);
  });

  test('a lost decision is not repeated unasked, and the person can decide again', async () => {
    const t = await waiting({}, BOOK);
    t.decide.mockRejectedValueOnce(new TypeError('Failed to fetch'));
    void t.client.answerCall('call-1', APPROVE);
    await t.answer(APPROVE);
    expect([t.decide.mock.calls.length, t.turn().status]).toEqual([1, 'needs-action']);
    await t.answer(APPROVE);
    expect(t.turn().status).toBe('completed');
  });

  test('a client tool that the server held for approval runs once it is approved', async () => {
    const t = await waiting({}, { ...ORDER, needsApproval: true });
    await t.answer(APPROVE);
    expect([t.results(), t.turn().status]).toEqual([[{ found: 7 }], 'completed']);
  });
});

test('a call that is listed both as pending and as awaiting approval does not run', async () => {
  const approvals = { list: async () => [{ id: 'call-1', name: 'order' }], decide: async () => {} };
  const t = await withTool('async', {}, { travila: { approvals } });
  await t.ask(rounds([ORDER]));
  expect(t.now().exchanges[0].pendingCalls).toMatchObject([{ type: 'approval' }]);
  expect(t.execute).not.toHaveBeenCalled();
});

test('a call that the person denied does not run, even if the server goes on listing it as pending', async () => {
  const asked = [{ id: 'call-1', name: 'order' }];
  const approvals = { list: async () => [...asked], decide: async () => asked.pop() };
  const t = await withTool('async', {}, { travila: { approvals } });
  await t.ask(rounds([ORDER]));
  await t.answer({ type: 'deny' });
  expect(t.now().exchanges[0].pendingCalls).toMatchObject([{ type: 'tool' }]);
  expect([t.execute.mock.calls, t.submissions()]).toEqual([[], []]);
});
