import { describe, expect, test } from 'vitest';
import { pass } from '../../support/chat.ts';
import { APPROVE, MODES, ORDER, orderTool, rounds, withTool } from './setup.ts';

const FAST = { fastMs: 50, steadyMs: 50 };
const LATE_CALL = { rounds: [{ calls: [ORDER], durationMs: 8000 }], reply: 'Done' };

describe.each(MODES)('in %s mode', (mode) => {
  test('a tab without tools agrees that a call waits, and both poll as usual', async () => {
    const t = await withTool(mode, { needsApproval: true });
    const plain = t.open({ tools: undefined });
    await t.ask(rounds([ORDER]));
    const [requests, changes] = [t.sim.requests.length, t.seen.length + plain.seen.length];
    await pass(6000);
    expect([t.turn().status, plain.turn().status]).toEqual(['needs-action', 'needs-action']);
    expect(t.seen.length + plain.seen.length).toBe(changes);
    // Two tabs, four reads each, and a request for the state and for the calls in each read.
    expect(t.sim.requests.length - requests).toBe(16);
    await t.answer(APPROVE);
    expect([t.turn().status, plain.turn().status]).toEqual(['completed', 'completed']);
  });

  /** The other tab reads so often that it always learns of a call first. */
  async function twoTabs(otherShows) {
    const t = await withTool(mode, {}, { sim: { syncWaitMs: 500 } });
    const order = orderTool();
    const conversation = otherShows === 'another' ? { conversationKey: t.sim.createConversation() } : {};
    t.open({ tools: { order }, polling: FAST, ...conversation });
    return { t, runsThere: () => order.execute.mock.calls.length };
  }

  test.each(['another', 'the same'])(
    'the tab that asked runs a tool, not one that shows %s conversation',
    async (shows) => {
      const { t, runsThere } = await twoTabs(shows);
      await t.ask(LATE_CALL, 20_000);
      expect([t.execute.mock.calls.length, runsThere(), t.turn().status]).toEqual([1, 0, 'completed']);
    },
  );

  test('another tab takes over when the one that asked has gone', async () => {
    const { t, runsThere } = await twoTabs('another');
    await t.ask(LATE_CALL, 1000);
    t.close();
    await pass(20_000);
    expect([t.execute.mock.calls.length, runsThere(), t.results()]).toEqual([0, 1, [{ found: 7 }]]);
  });

  test('after a reload, the tab that shows the conversation runs it', async () => {
    const { t, runsThere } = await twoTabs('another');
    await t.ask(LATE_CALL, 1000);
    t.close();
    t.open();
    await pass(30_000);
    expect([t.execute.mock.calls.length, runsThere()]).toEqual([1, 0]);
  });

  test('a tool that the asking tab lacks runs in a tab that has it', async () => {
    const t = await withTool(mode);
    const refund = orderTool();
    t.open({ tools: { refund } });
    await t.ask(rounds([ORDER, { ...ORDER, name: 'refund' }], [ORDER]), 30_000);
    expect([t.execute.mock.calls.length, refund.execute.mock.calls.length]).toEqual([2, 1]);
    expect(t.turn().status).toBe('completed');
  });
});
