import { langgraph } from 'turnwise/langgraph';
import { travila } from 'turnwise/travila';
import { describe, expect, test } from 'vitest';

const call = { signal: new AbortController().signal };
const EMPTY_READ = { cause: 'bad-response', message: expect.stringContaining('an empty body') };

/** A `fetch` that answers by the last segment of the path, and with an empty body where it has no answer. */
const answering = (answers) => async (url) => {
  const answer = answers[new URL(url, 'http://localhost').pathname.split('/').at(-1)];
  return new Response(answer === undefined ? '' : JSON.stringify(answer));
};

describe('Travila', () => {
  const connect = (answers = {}, options = {}) =>
    travila({ baseUrl: '/api', fetch: answering(answers), ...options });

  test('an empty body fails a read of the state, the pending tools or the list', async () => {
    const running = connect({ 'conversation-state': { activeRunning: true, activeRunId: 'r' } });
    await expect(connect().readConversation('c', call)).rejects.toMatchObject(EMPTY_READ);
    await expect(running.readConversation('c', { ...call, hasTools: true })).rejects.toMatchObject(
      EMPTY_READ,
    );
    await expect(connect().listConversations(call)).rejects.toMatchObject(EMPTY_READ);
  });

  test('{} is an empty conversation, and an empty list', async () => {
    const backend = connect({ 'conversation-state': {}, 'list-threads': {} });
    expect(await backend.readConversation('c', call)).toEqual({ messages: [] });
    expect(await backend.listConversations(call)).toEqual([]);
  });

  test.each(['async', 'sync'])('an empty body is a receipt for a write in %s mode', async (mode) => {
    const backend = connect({}, { mode });
    const sent = await backend.send('c', { turnId: 't', text: 'Hi', policy: 'reject' }, call);
    expect([sent.runId, sent.status]).toEqual([undefined, undefined]);
    await expect(
      backend.setUpConversation('c', { policy: 'reject', tools: [] }, call),
    ).resolves.toBeUndefined();
    await expect(backend.submitToolResults('c', { runId: 'r', results: [] }, call)).resolves.toEqual({});
  });
});

describe('LangGraph', () => {
  const answers = {
    runs: [{ run_id: 'r', status: 'success', created_at: '2025-01-01' }],
    state: { tasks: [] },
    history: [],
  };
  const connect = (given) => langgraph({ baseUrl: '/graph', assistantId: 'agent', fetch: answering(given) });

  test.each(Object.keys(answers))('an empty body for %s fails a read and a look-up', async (name) => {
    const backend = connect({ ...answers, [name]: undefined });
    await expect(backend.readConversation('c', call)).rejects.toMatchObject(EMPTY_READ);
    await expect(backend.readRun('c', 'r', call)).rejects.toMatchObject(EMPTY_READ);
  });

  test('an empty body fails a read of the list', async () => {
    await expect(connect({}).listConversations(call)).rejects.toMatchObject(EMPTY_READ);
  });
});
