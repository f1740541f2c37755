import { vi } from 'vitest';
import * as z from 'zod';
import { KEY, pass, setUp } from '../../support/chat.ts';

export const MODES = ['async', 'sync'];
export const ORDER = { name: 'order', arguments: { id: 7 } };
export const BOOK = { name: 'book', by: 'server', needsApproval: true };
export const APPROVE = { type: 'approve' };
export const never = () => new Promise(() => {});
export const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

/** A run with one round for each list of calls. */
export const rounds = (...lists) => ({ rounds: lists.map((calls) => ({ calls })), reply: 'Done' });

export const orderTool = ({ execute = ({ id }) => ({ found: id }), ...rest } = {}) => ({
  description: 'Finds an order.',
  parameters: z.object({ id: z.number() }),
  execute: execute ? vi.fn(execute) : undefined,
  ...rest,
});

/** The host's side of server approvals and Stop. `simOf` gives the simulator, once there is one. */
export const controls = (simOf) => ({
  cancel: vi.fn(async (key, runId) => void simOf().cancel(key, runId)),
  approvals: {
    list: async (key) =>
      simOf()
        .approvals(key)
        .map((call) => ({ ...call, id: call.toolCallId })),
    decide: vi.fn(async (key, { callId, approved, text }) => simOf().decide(key, callId, approved, text)),
  },
});

/** One tab with the tool `order`, server approvals and Stop. */
export async function withTool(mode, tool = {}, options = {}) {
  const order = orderTool(tool);
  const host = controls(() => t.sim);
  const t = await setUp({ travila: { mode, ...host }, tools: { order }, ...options });
  return {
    ...t,
    execute: order.execute,
    cancel: host.cancel,
    decide: host.approvals.decide,
    /** The results that the agent has been given. */
    results: () =>
      t.sim
        .inspect(KEY)
        .messages.flatMap((m) => m.toolResults ?? [])
        .map((r) => r.resultJson),
    submissions: () => t.requests('submit').map(({ body }) => body),
    ask: (script, ms = 10_000) => (t.sim.script(script), t.send('Hi', ms)),
    async answer(answer, tab = t, id = 'call-1') {
      void tab.client.answerCall(id, answer);
      await pass(10_000);
    },
  };
}
