import assert from 'node:assert/strict';
import * as z from 'zod/mini';
// Loaded up front, so that no schedule waits on a real clock for it.
import '../../src/client/files/file-work.ts';

export const CONTEXT = 'The page in view';
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const count = (counts, id) => counts.set(id, (counts.get(id) ?? 0) + 1).get(id);
const parameters = z.object({ theirs: z.optional(z.boolean()) });

/** A host's tools, approvals, Stop, upload and context. Each checks that the kit had the right to call it. */
export function createHost(sim, guard, note) {
  const [runs, reruns, answers, decisions] = [new Map(), new Map(), new Map(), new Map()];
  const approved = new Set();
  let nextFault;

  const tool = (work, needsApproval = false) => ({
    description: 'A tool.',
    parameters,
    jsonSchema: { type: 'object' },
    needsApproval,
    timeoutMs: 3_000,
    async execute({ theirs }, { toolCallId: id }) {
      const times = count(runs, id);
      note(times > 1 ? 'rerun' : needsApproval ? 'approved run' : 'run');
      guard(() => {
        assert.ok(times <= 1 + (reruns.get(id) ?? 0), `A handler ran twice: ${id}`);
        assert.ok(!theirs, `A handler ran for another client's run: ${id}`);
        assert.ok(!needsApproval || approved.has(id), `A handler ran without its approval: ${id}`);
      });
      await work();
      return { from: id };
    },
  });

  async function request(work) {
    const fault = nextFault;
    nextFault = undefined;
    if (fault !== 'lost-request') work();
    await sleep(50);
    if (fault) throw new TypeError('Failed to fetch');
  }

  return {
    options: {
      tools: {
        quick: tool(() => {}),
        slow: tool(() => sleep(2_500)),
        stuck: tool(() => new Promise(() => {})),
        throwing: tool(() => Promise.reject(new Error('Broken'))),
        guarded: tool(() => sleep(700), true),
      },
      context: () => CONTEXT,
      async upload({ name }) {
        await sleep(20);
        if (name === 'broken.pdf') throw new Error('No room');
        return { id: name };
      },
    },

    backend: {
      cancel: (key, runId) =>
        request(() => {
          const theirs = sim.sends.some((send) => send.runId === runId && send.client === 'other');
          guard(() => assert.ok(!theirs, `Stop was aimed at another client's run: ${runId}`));
          if (sim.cancel(key, runId)) note('stop');
        }),
      approvals: {
        list: async (key, runId) =>
          sim
            .approvals(key)
            .flatMap((call) => (call.runId === runId ? { ...call, id: call.toolCallId } : [])),
        decide(key, { callId, approved: yes, text }) {
          const times = count(decisions, callId);
          guard(() => assert.ok(times <= (answers.get(callId) ?? 0), 'A decision was sent unasked'));
          return request(() => sim.decide(key, callId, yes, text) && note('decision'));
        },
      },
    },

    hasRun: (callId) => runs.has(callId),

    /** The person answers every call on the screen. */
    answer(client, type, lost) {
      nextFault = lost;
      for (const { id } of client.getSnapshot().exchanges.flatMap((each) => each.pendingCalls ?? [])) {
        count(answers, id);
        if (type === 'approve') approved.add(id);
        if (type === 'approve' && runs.has(id)) count(reruns, id);
        void client.answerCall(id, { type });
      }
    },

    stop(client, lost) {
      nextFault = lost;
      void client.stop();
    },

    /** Whatever went to the agent as a success came from that call's own handler. */
    checkResults() {
      for (const { toolCallId, resultJson } of sim.requests.flatMap(({ body }) => body.results ?? [])) {
        const earned = runs.has(toolCallId) && resultJson.from === toolCallId;
        assert.ok(earned || resultJson.error, `A result was made up: ${toolCallId}`);
      }
    },
  };
}
