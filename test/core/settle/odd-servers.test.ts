import { expect, test } from 'vitest';
import { answer, FOREVER, KEY, LOST_REQUEST, pass, setUp, wireMessage } from '../../support/chat.ts';

test.each([
  ['sync', 'queue', { runId: 'run-1', status: 'AGENT_STATUS_QUEUED' }],
  ['async', 'ignore', { runId: 'run-1' }],
])(
  'a %s send under %s that is answered with the id of the run in its way does not take that run',
  async (mode, policy, body) => {
    const { sim, send, seen, turn, shown } = await setUp({ mode, policy });
    sim.inject({ type: 'slow', operation: 'read', ms: 200 });
    sim.inject(answer('send', body));
    await send('mine');
    sim.sendAsOtherClient(KEY, 'theirs', { durationMs: 3_000, reply: 'their answer' });
    await pass(40_000);
    expect(seen).not.toContain('running');
    expect(turn()).toMatchObject({ status: 'unknown', reason: 'not-in-history' });
    expect(shown()).toContain('mine');
  },
);

test('a queued send with a run id of its own is followed to its outcome', async () => {
  const { sim, send, turn } = await setUp({
    mode: 'sync',
    policy: 'queue',
    sendWhileBusy: true,
    sim: { policy: 'queue', queuedRunId: true },
  });
  sim.sendAsOtherClient(KEY, 'theirs');
  await send('mine', 10_000);
  expect(turn()).toMatchObject({ status: 'completed', evidence: 'run-id' });
});

test('an error object sent with 200 is a failed read, not an empty conversation', async () => {
  const { sim, send, client, now, shown } = await setUp();
  await send('Hi', 3_000);
  sim.inject(answer('read', { code: 14, detail: 'unavailable' }));
  await client.checkAgain();
  expect(now().contact).toBe('lost');
  expect(shown()).toEqual(['Hi', 're: Hi']);
});

test('an older message in a synchronous response is not taken for the reply', async () => {
  const { sim, send, turn } = await setUp({ mode: 'sync' });
  await send('first', 3_000);
  const messages = [wireMessage('ASSISTANT', 'Welcome!', '5')];
  sim.script({ reply: null, durationMs: 0 });
  sim.inject(
    answer('send', { runId: 'run-2', status: 'AGENT_STATUS_COMPLETED', messages }, { processed: true }),
  );
  await send('second', 3_000);
  expect(turn()).toMatchObject({ status: 'incomplete', reason: 'no-reply' });
});

test('a last message that calls tools is not a whole reply, even with no finish reason', async () => {
  const { sim, send, turn } = await setUp();
  sim.script(FOREVER);
  await send('Hi', 1_000);
  const reply = wireMessage('ASSISTANT', 'Let me check', '9007199254750000', {
    generatedBy: 'run-1',
    toolCalls: [{ id: 't', name: 'look' }],
  });
  const messageHistory = [...sim.inspect(KEY).messages, reply];
  sim.inject(
    answer('read', { messageHistory, lastRunStatus: 'AGENT_STATUS_COMPLETED' }, { times: Infinity }),
  );
  await pass(5_000);
  expect(turn()).toMatchObject({ status: 'incomplete', reason: 'cut-off' });
});

test('Infinity as a time means never, not at once', async () => {
  const { send, reads, turn } = await setUp({ sendTimeoutMs: Infinity, polling: { idleMs: Infinity } });
  await send('Hi', 5_000);
  expect(turn().status).toBe('completed');
  const before = reads();
  await pass(60_000);
  expect(reads()).toBe(before);
});

test('a snapshot keeps its identity until something changes', async () => {
  const { sim, now, client, send } = await setUp();
  const before = now();
  await pass(60_000);
  expect(now()).toBe(before);
  client.setDraft('a');
  expect(now()).toEqual({ ...before, draft: 'a' });
  sim.inject(LOST_REQUEST);
  await send();
  expect(now().turns).toHaveLength(1);
});

test('a run whose question was compacted away before it started does not lend its outcome', async () => {
  const { sim, send, seen } = await setUp({
    policy: 'interrupt',
    sim: { startDelayMs: 1500, policy: 'interrupt' },
  });
  sim.sendAsOtherClient(KEY, 'Other');
  sim.compact(KEY, 0);
  await send('Hi', 5_000);
  expect(seen).not.toContain('cancelled');
  expect(seen.at(-1)).toBe('completed');
});

test('"busy" may answer a repeat of our own send, even if the history has grown since the baseline', async () => {
  const { sim, send, seen } = await setUp({ sim: { startDelayMs: 1_500, questionInGap: false } });
  sim.sendAsOtherClient(KEY, 'Other', { durationMs: 10 });
  sim.inject({ type: 'slow', operation: 'read', ms: 1_700 });
  sim.inject({ type: 'repeated-request', operation: 'send' });
  await send('Hi', 30_000);
  expect(sim.sends.map(({ outcome }) => outcome)).toEqual(['completed', 'completed', 'refused']);
  expect(seen).toContain('checking');
  expect(seen).not.toContain('not-sent');
});
