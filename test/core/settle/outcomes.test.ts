import { describe, expect, test } from 'vitest';
import { answer, FOREVER, KEY, pass, setUp, wireMessage } from '../../support/chat.ts';

describe.each(['async', 'sync'])('outcomes in %s mode', (mode) => {
  test('a completed run shows its reply and frees the next send', async () => {
    const t = await setUp({ mode });
    await t.send('Hi', 3000);
    expect(t.turn()).toMatchObject({ status: 'completed', runIds: [t.sim.sends[0].runId] });
    expect(t.shown()).toEqual(['Hi', 're: Hi']);
    expect(t.now()).toMatchObject({ held: undefined, activity: 'idle' });
  });

  test.each([
    [{ finishReason: 'error' }, 'cut-off'],
    [{ finishReason: 'length' }, 'cut-off'],
    [{ finishReason: 'tool_calls' }, 'cut-off'],
    [{ finishReason: 'content_filter' }, 'filtered'],
    [{ reply: null }, 'no-reply'],
  ])('a completed run with %j is incomplete: %s', async (script, reason) => {
    const t = await setUp({ mode });
    t.sim.script(script);
    await t.send('Hi', 5000);
    expect(t.turn()).toMatchObject({ status: 'incomplete', reason });
    expect(t.seen).not.toContain('completed');
  });

  test.each(['failed', 'cancelled', 'timed-out'])(
    'a run that ends %s with no messages and no explanation is not an empty success',
    async (status) => {
      const t = await setUp({ mode });
      t.sim.script({ status });
      await t.send('Hi', 3000);
      expect([t.statuses(), t.shown(), t.now().held]).toEqual([[status], ['Hi'], undefined]);
    },
  );

  test('a failure can also come as an HTTP error, whose words are kept', async () => {
    const t = await setUp({ mode });
    t.sim.inject({ type: 'http', operation: 'send', status: 400 });
    await t.send();
    expect(t.turn()).toMatchObject({ status: 'not-sent', detail: expect.stringContaining('400') });
  });

  test('the answer is the last message of the run, however many tool rounds come first', async () => {
    const t = await setUp({ mode });
    t.sim.script({ rounds: [{ text: 'Looking', calls: [{ name: 'find', by: 'server' }] }], reply: 'Found' });
    await t.send('Hi', 1700);
    expect(t.seen).not.toContain('completed');
    await pass(3000);
    expect([t.statuses(), t.shown()]).toEqual([['completed'], ['Hi', 'Looking', 'Found']]);
  });

  test('a later run never rewrites an outcome', async () => {
    const t = await setUp({ mode });
    await t.send('Hi', 3000);
    t.sim.sendAsOtherClient(KEY, 'Other', { status: 'failed' });
    await pass(20_000);
    expect([t.statuses(), t.shown()]).toEqual([['completed'], ['Hi', 're: Hi', 'Other']]);
  });

  test('a slow run is never called timed out, and holds the next send', async () => {
    const t = await setUp({ mode });
    t.sim.script(FOREVER);
    await t.send('Hi', 200_000);
    expect([t.statuses(), t.now().activity]).toEqual([['running'], 'active']);
    expect(await t.send('More')).toEqual({ held: 'turn-open' });
  });
});

describe('synchronous statuses', () => {
  const silent = async (body) => {
    const t = await setUp({ mode: 'sync' });
    await t.send('Earlier', 3000);
    t.sim.inject(answer('send', body));
    await t.send();
    return t;
  };

  test('the messages of a response are shown before any read', async () => {
    const t = await setUp({ mode: 'sync' });
    await t.send();
    t.sim.inject({ type: 'slow', operation: 'read', ms: 9000, times: Infinity });
    await pass(1000);
    expect([t.statuses(), t.shown()]).toEqual([['completed'], ['Hi', 're: Hi']]);
  });

  test.each(['error', 'failureReason'])('FAILED keeps an explanation given as %s', async (field) => {
    const t = await silent({ runId: 'r', status: 'AGENT_STATUS_FAILED', [field]: 'No such model' });
    expect(t.turn()).toMatchObject({ status: 'failed', evidence: 'response', detail: 'No such model' });
  });

  test('QUEUED holds no reply, and idle alone does not settle it', async () => {
    const t = await silent({ status: 'AGENT_STATUS_QUEUED' });
    expect(t.turn().status).toBe('queued');
    await pass(30_000);
    expect(t.turn().status).toBe('unknown');
  });

  test('AWAITING_CLIENT_TOOLS is not an end, and holds the next send', async () => {
    const t = await setUp({ mode: 'sync' });
    t.sim.script({ rounds: [{ calls: [{ name: 'locate' }] }] });
    await t.send('Hi', 30_000);
    expect(t.seen).toContain('needs-action');
    expect(t.now().held).toBe('turn-open');
  });

  test('ACTIVE is followed as the same run, with no second send', async () => {
    const t = await setUp({ mode: 'sync', sim: { syncWaitMs: 2000, runMs: 40_000 } });
    await t.send('Hi', 30_000);
    expect(t.turn().status).toBe('running');
    await pass(15_000);
    expect([t.statuses(), t.sends()]).toEqual([['completed'], 1]);
  });

  describe.each([null, '', 'AGENT_STATUS_NOVEL', 'AGENT_STATUS_SUCCESS'])('the status %j', (status) => {
    test('takes no outcome from an earlier run, and is unknown after a bounded wait', async () => {
      const t = await silent({ runId: 'r', status: status ?? undefined });
      expect(t.now().held).toBe('turn-open');
      await pass(30_000);
      expect([t.statuses(), t.sends()]).toEqual([['completed', 'unknown'], 2]);
    });

    test.each(['completed', 'failed'])('is reconciled to %s from the same run', async (ending) => {
      const t = await setUp({ mode: 'sync' });
      t.sim.script({ syncStatus: status, status: ending, reply: 'Words' });
      await t.send('Hi', 5000);
      expect(t.turn()).toMatchObject({ status: ending, evidence: 'run-id' });
    });
  });

  test('an answer with only runId and clientToolCursor takes no outcome from another run', async () => {
    const t = await silent({ runId: 'r', clientToolCursor: '1' });
    t.sim.sendAsOtherClient(KEY, 'Other', { status: 'failed' });
    await pass(40_000);
    expect(t.statuses()).toEqual(['completed', 'unknown']);
  });

  test('a lastRunStatus of SUCCESS does not complete a run either', async () => {
    const t = await silent({ runId: 'r' });
    const top = 2n ** 60n;
    const messageHistory = [
      wireMessage('USER', 'Hi', `${top}`),
      wireMessage('ASSISTANT', 'Yes', `${top + 5n}`, { generatedBy: 'r' }),
    ];
    const state = { messageHistory, lastRunStatus: 'AGENT_STATUS_SUCCESS' };
    t.sim.inject(answer('read', state, { times: Infinity }));
    await pass(30_000);
    expect(t.turn().status).toBe('unknown');
  });
});
