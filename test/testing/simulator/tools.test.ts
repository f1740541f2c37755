import { describe, expect, it } from 'vitest';
import { resultFor, setup } from './setup.ts';

const twoCalls = {
  rounds: [{ calls: [{ name: 'a', arguments: { count: 0 } }, { name: 'b' }] }],
  reply: (results) => `${results.length} results`,
};

describe('tool rounds', () => {
  it('list each call until it is answered, and refuse a second answer', async () => {
    const { clock, call, read, send, state, texts, outcomes } = setup({ agent: () => twoCalls });
    await send('Go');
    clock.advance(1000);
    const [a, b] = (await read('list-pending-client-tools')).toolCalls;
    expect(a).toMatchObject({ argumentsJson: { count: 0 }, isClientTool: true });
    const submit = (result) => call('submit-client-tool-results', { runId: 'run-1', results: [result] });
    expect((await submit(resultFor(a))).status).toBe(200);
    expect((await submit(resultFor(a))).status).toBe(410);
    expect((await submit(resultFor({ id: 'other', name: 'a' }))).status).toBe(400);
    expect(await read('list-pending-client-tools')).toEqual({ toolCalls: [b] });
    expect((await state()).activeRunning).toBe(true);
    expect(outcomes()).toEqual(['needs-action']);

    await submit(resultFor(b, { error: 'No' }));
    clock.advance(1000);
    expect((await state()).messageHistory.slice(1, 3)).toMatchObject([
      {
        finishReason: 'tool_calls',
        toolCalls: [
          { status: 'TOOL_EXECUTION_STATUS_COMPLETED' },
          { status: 'TOOL_EXECUTION_STATUS_FAILED' },
        ],
      },
      { role: 'ROLE_TOOL', toolResults: [resultFor(a)] },
    ]);
    expect(texts().at(-1)).toBe('2 results');
  });

  it.each([
    [true, { paid: 1 }],
    [false, { error: 'Too much' }],
  ])('hold a server call until it is decided (approved: %s)', async (approved, expected) => {
    const { sim, clock, send, read, texts } = setup();
    sim.script({
      rounds: [{ calls: [{ name: 'pay', by: 'server', needsApproval: true, result: { paid: 1 } }] }],
      reply: ([result]) => JSON.stringify(result.resultJson),
    });
    await send('Pay');
    clock.advance(10_000);
    expect(await read('list-pending-client-tools')).toEqual({});
    const [{ toolCallId }] = sim.approvals('c');
    expect(sim.decide('c', toolCallId, approved, 'Too much')).toBe(true);
    expect(sim.decide('c', toolCallId, approved)).toBe(false);
    clock.advance(1000);
    expect(texts().at(-1)).toBe(JSON.stringify(expected));
  });
});

describe('synchronous operations', () => {
  it.each([
    [{ status: 'failed' }, { status: 'AGENT_STATUS_FAILED' }],
    [{ status: 'cancelled' }, { status: 'AGENT_STATUS_CANCELLED' }],
    [
      { status: 'timed-out', error: 'Slow' },
      { status: 'AGENT_STATUS_TIMED_OUT', error: 'Slow' },
    ],
    [{ durationMs: 61_000 }, { status: 'AGENT_STATUS_ACTIVE' }],
    [{ reply: null, syncStatus: 'AGENT_STATUS_SUCCESS' }, { status: 'AGENT_STATUS_SUCCESS' }],
    [{ reply: null, syncStatus: null }, {}],
  ])('answer the script %j with %j', async (script, expected) => {
    const { clock, sendSync } = setup({ agent: () => script });
    const response = sendSync('Hi');
    clock.advance(100_000);
    expect(await response).toEqual({ runId: 'run-1', ...expected });
  });

  it('say at once that a send is queued', async () => {
    const { send, sendSync } = setup({ policy: 'queue' });
    await send('A');
    expect(await sendSync('B')).toEqual({ status: 'AGENT_STATUS_QUEUED' });
  });

  async function awaitingTools() {
    const kit = setup({ agent: () => twoCalls });
    const response = kit.sendSync('Go');
    kit.clock.advance(1000);
    const { runId, status, clientToolCursor, pendingClientTools } = await response;
    expect(status).toBe('AGENT_STATUS_AWAITING_CLIENT_TOOLS');
    const submit = (index, cursor = clientToolCursor) =>
      kit.call('submit-client-tool-results-sync', {
        runId,
        clientToolCursor: cursor,
        results: [resultFor(pendingClientTools[index])],
      });
    return { ...kit, submit, clientToolCursor };
  }

  it('loop through tools with an untouched cursor', async () => {
    const { clock, submit } = await awaitingTools();
    expect((await submit(0, 'changed')).status).toBe(400);
    expect((await submit(0)).body.pendingClientTools).toMatchObject([{ name: 'b' }]);
    const last = submit(1);
    clock.advance(1000);
    const { body } = await last;
    expect(body.status).toBe('AGENT_STATUS_COMPLETED');
    expect(body.messages.map((message) => message.role)).toEqual([
      'ROLE_TOOL',
      'ROLE_TOOL',
      'ROLE_ASSISTANT',
    ]);
  });

  it('answer results for a run that timed out with only its id and cursor', async () => {
    const { clock, submit, read, outcomes, clientToolCursor } = await awaitingTools();
    clock.advance(300_000);
    expect(outcomes()).toEqual(['timed-out']);
    expect(await read('list-pending-client-tools')).toEqual({});
    expect((await submit(0)).body).toEqual({ runId: 'run-1', clientToolCursor });
  });
});
