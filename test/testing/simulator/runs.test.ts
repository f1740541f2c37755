import { afterEach, describe, expect, it, vi } from 'vitest';
import { createSimulator } from '../../../src/testing/index.ts';
import { question, setup } from './setup.ts';

afterEach(() => vi.useRealTimers());

describe('a run', () => {
  it('goes from an empty state through activity to a reply that names it', async () => {
    const { sim, clock, send, state } = setup();
    expect(await state()).toEqual({});
    expect((await send('Hi')).body).toEqual({ runId: 'run-1' });
    expect(await state()).toMatchObject({ activeRunning: true, activeRunId: 'run-1', activitySequence: '1' });
    expect(sim.quiet()).toBe(false);
    clock.advance(1000);
    const after = await state();
    expect(Object.keys(after)).toEqual(['messageHistory', 'lastRunStatus', 'activitySequence']);
    expect(after.lastRunStatus).toBe('AGENT_STATUS_COMPLETED');
    expect(after.messageHistory[1]).toMatchObject({ generatedBy: 'run-1', finishReason: 'stop' });
    expect(sim.sends).toMatchObject([
      { outcome: 'completed', questionId: after.messageHistory[0].messageId },
    ]);
    expect(sim.quiet()).toBe(true);
  });

  it.each([true, false])('looks idle but is busy in the gap (questionInGap %s)', async (questionInGap) => {
    const { sim, clock, send, state, texts } = setup({ startDelayMs: 5000, questionInGap });
    sim.sendAsOtherClient('c', 'Earlier', { startDelayMs: 0, status: 'failed' });
    clock.advance(1000);
    await send('Mine');
    clock.advance(4999);
    expect(await state()).toMatchObject({ lastRunStatus: 'AGENT_STATUS_FAILED' });
    expect(await state()).not.toHaveProperty('activeRunId');
    expect(texts().includes('Mine')).toBe(questionInGap);
    expect((await send('Too soon')).status).toBe(409);
    clock.advance(1);
    expect((await state()).activeRunId).toBe('run-2');
    expect(texts()).toEqual(['Earlier', 'Mine']);
  });

  it.each([
    [{ reply: null }, 'incomplete', 1],
    [{ reply: ' ' }, 'incomplete', 2],
    [{ reply: null, reasoning: 'Hm' }, 'incomplete', 2],
    [{ reply: 'Half', finishReason: 'error' }, 'incomplete', 2],
    [{ parts: [{ type: 'CONTENT_PART_TYPE_IMAGE_BASE64', content: 'AAAA' }] }, 'completed', 2],
    [{ status: 'failed' }, 'failed', 1],
    [{ status: 'timed-out', reply: 'Late' }, 'timed-out', 2],
    [{ durationMs: Infinity }, 'running', 1],
  ])('scripted as %j is recorded as %s', async (script, outcome, messages) => {
    const { sim, clock, send, outcomes, texts } = setup();
    sim.script(script);
    await send('Hi');
    clock.advance(1e9);
    expect(outcomes()).toEqual([outcome]);
    expect(texts()).toHaveLength(messages);
  });

  it('follows fake timers installed after the simulator was made', () => {
    const sim = createSimulator();
    vi.useFakeTimers();
    const record = sim.sendAsOtherClient(sim.createConversation(), 'Hi');
    vi.advanceTimersByTime(1000);
    expect(record.outcome).toBe('completed');
  });

  it('is cancelled only under its own id', async () => {
    const { sim, send, state, texts } = setup({ agent: () => ({ partial: 'Par' }) });
    await send('Hi');
    expect(sim.cancel('c', 'run-9')).toBe(false);
    expect(sim.cancel('c', 'run-1')).toBe(true);
    expect(texts()).toEqual(['Hi', 'Par']);
    expect((await state()).lastRunStatus).toBe('AGENT_STATUS_CANCELLED');
  });

  it('skips a missing file silently, unless told to fail', async () => {
    const agent = vi.fn(() => ({}));
    const { sim, clock, call } = setup({ files: ['here'], agent });
    const files = ['here', 'gone'].map((content) => ({ type: 'CONTENT_PART_TYPE_FILE_ID', content }));
    const fileResolution = { failureMode: 'FILE_RESOLUTION_FAILURE_MODE_FAIL_GENERATION' };
    for (const overrideGenerationConfig of [undefined, { fileResolution }]) {
      await call('send-message', { ...question('Read', ...files), overrideGenerationConfig });
      clock.advance(1000);
    }
    expect(sim.sends).toMatchObject([
      { outcome: 'completed', skippedFiles: ['gone'] },
      { outcome: 'failed' },
    ]);
    expect(agent.mock.calls.map(([{ parts }]) => parts.map((part) => part.content))).toEqual([
      ['Read', 'here'],
    ]);
  });
});

describe('a send to a busy conversation', () => {
  const agent = ({ text }) => ({ reply: `Re ${text}`, partial: `Part ${text}` });

  it.each([
    ['reject', 409, ['completed', 'refused'], ['A', 'Re A']],
    ['ignore', 200, ['completed', 'ignored'], ['A', 'Re A']],
    ['queue', 200, ['completed', 'completed'], ['A', 'Re A', 'B', 'Re B']],
    ['interrupt', 200, ['cancelled', 'completed'], ['A', 'Part A', 'B', 'Re B']],
  ])('obeys the %s policy', async (policy, status, expected, history) => {
    const { clock, send, outcomes, texts } = setup({ policy, agent });
    await send('A');
    const response = await send('B');
    expect(response.status).toBe(status);
    expect('runId' in response.body).toBe(policy === 'interrupt');
    clock.advance(2000);
    expect(outcomes()).toEqual(expected);
    expect(texts()).toEqual(history);
  });

  it.each([
    ['queue', ['running', 'queued', 'queued']],
    ['reject', ['running', 'refused', 'refused']],
    ['ignore', ['running', 'ignored', 'ignored']],
    ['interrupt', ['cancelled', 'cancelled', 'running']],
  ])('is judged again when the queue drains under %s', async (policy, expected) => {
    const { sim, clock, send, outcomes, texts } = setup({ policy: 'queue' });
    for (const text of 'ABCD') await send(text);
    expect(texts()).toEqual(['A']);
    sim.setPolicy('c', policy);
    clock.advance(1000);
    expect(outcomes()).toEqual(['completed', ...expected]);
  });

  it('keeps the run id it was given in the queue', async () => {
    const { clock, send, state } = setup({ policy: 'queue', queuedRunId: true });
    await send('A');
    expect((await send('B')).body).toEqual({ runId: 'run-2' });
    clock.advance(1000);
    expect((await state()).activeRunId).toBe('run-2');
  });

  it.each(['message', 'response', 'none'])('marks the interrupted reply on: %s', async (interruptedMark) => {
    const { send, sendSync, state, texts } = setup({
      policy: 'interrupt',
      agent,
      interruptedMark,
      lateInterruptedReply: true,
    });
    const first = sendSync('A');
    await send('B');
    expect(texts()).toEqual(['A', 'B', 'Part A']);
    expect('interrupted' in (await first)).toBe(interruptedMark === 'response');
    expect('interrupted' in (await state()).messageHistory[2]).toBe(interruptedMark === 'message');
  });
});

describe('history', () => {
  const history = [...'abcdef'].map((text, index) => ({ role: index % 2 ? 'assistant' : 'user', text }));

  it('has rising sequences with gaps that floating point confuses', () => {
    const { sim } = setup();
    const sequences = sim.inspect(sim.createConversation({ history })).messages.map((m) => m.sequence);
    expect(sequences.slice(1).every((next, i) => BigInt(next) - BigInt(sequences[i]) > 1n)).toBe(true);
    expect(new Set(sequences.map(Number)).size).toBeLessThan(6);
  });

  it('compacts to a summary with the oldest sequence, and tells subscribers', () => {
    const { sim } = setup({ firstSequence: '9' });
    const key = sim.createConversation({ history });
    const before = sim.inspect(key).messages;
    const listener = vi.fn();
    const unsubscribe = sim.subscribe(listener);
    sim.compact(key, 2);
    unsubscribe();
    sim.compact(key, 10);
    expect(sim.inspect(key).messages).toMatchObject([
      { role: 'ROLE_SYSTEM', sequence: '9' },
      ...before.slice(4),
    ]);
    expect(listener).toHaveBeenCalledOnce();
  });
});
