import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { toNodeListener } from '../../../src/testing/index.ts';
import { question, setup } from './setup.ts';

const post = { method: 'POST', body: JSON.stringify({ conversationKey: 'c', ...question('Hi') }) };

describe('requests', () => {
  it.each([
    ['toString', {}, 404],
    ['conversation-state', { conversationKey: 'other' }, 404],
    ['conversation-state', { conversationKey: 1 }, 400],
    ['send-message', { userMessage: { role: 'USER', content: [null] } }, 400],
    ['send-message', { ...question('Hi'), setActiveProfileId: 'other' }, 404],
    ['send-message', { ...question('Hi'), setActiveProfileId: 'known' }, 200],
    ['update-settings', { settings: { interruptPolicy: 'QUEUE' } }, 400],
  ])('to %s with %j get %i', async (operation, fields, status) => {
    expect((await setup({ profiles: ['known'] }).call(operation, fields)).status).toBe(status);
  });

  it('create a thread with its prompt, and set its policy and tools only afterwards', async () => {
    const { sim, clock, read } = setup({ agent: ({ tools }) => ({ reply: tools.join() }) });
    const settings = { interruptPolicy: 'INTERRUPT_POLICY_QUEUE' };
    const defaultGenerationConfig = { systemPrompt: 'Be brief' };
    const { thread } = await read('create-thread', { title: 'T', settings, defaultGenerationConfig });
    expect(thread).toEqual({ threadId: 'thread-1', title: 'T' });
    const conversationKey = thread.threadId;
    expect(await read('conversation-state', { conversationKey })).toMatchObject({
      defaultGenerationConfig,
      messageHistory: [{ role: 'ROLE_SYSTEM', content: [{ content: 'Be brief' }] }],
    });
    expect(sim.inspect(conversationKey).policy).toBe('reject');
    await read('update-settings', { conversationKey, settings });
    expect(sim.inspect(conversationKey).policy).toBe('queue');

    const config = { clientTools: [{ name: 'map', serverId: 'client' }] };
    await read('update-default-generation-config', { conversationKey, defaultGenerationConfig: config });
    sim.sendAsOtherClient(conversationKey, 'Tools?');
    clock.advance(1000);
    const state = await read('conversation-state', { conversationKey });
    expect(state.defaultGenerationConfig).toEqual(config);
    expect(state.messageHistory.at(-1).content[0].content).toBe('map');
  });

  it.each([
    [{ 'x-api-key': 'sk_1', 'x-on-behalf-of': 'a' }, 200],
    [{ 'x-api-key': 'sk_1', 'x-on-behalf-of': 'b' }, 404],
    [{ 'x-api-key': 'pk_1', authorization: 'Bearer good' }, 200],
    [{ 'x-api-key': 'pk_1', authorization: 'Bearer bad' }, 401],
    [{ 'x-api-key': 'pk_1', 'x-on-behalf-of': 'a' }, 401],
    [{ 'x-on-behalf-of': 'a' }, 401],
  ])('with the credentials %j get %i', async (headers, status) => {
    const verifyToken = (jwt) => (jwt === 'good' ? 'a' : undefined);
    const { sim, call } = setup({ auth: { secretKey: 'sk_1', publishableKey: 'pk_1', verifyToken } });
    const conversationKey = sim.createConversation({ user: 'a' });
    expect((await call('conversation-state', { conversationKey }, headers)).status).toBe(status);
  });

  it("list only the user's threads", async () => {
    const { sim, call } = setup();
    const threadId = sim.createConversation({ user: 'a' });
    expect((await call('list-threads', {}, { 'x-on-behalf-of': 'a' })).body).toEqual({
      threads: [{ threadId }],
    });
  });

  it('reject on abort while the run goes on', async () => {
    const { sim, clock, outcomes } = setup();
    const controller = new AbortController();
    sim.subscribe(() => controller.abort());
    const response = sim.fetch('/api/send-message-sync', { ...post, signal: controller.signal });
    await expect(response).rejects.toMatchObject({ name: 'AbortError' });
    clock.advance(1000);
    expect(outcomes()).toEqual(['completed']);
  });
});

describe('faults', () => {
  it.each([
    [{ type: 'lost-request' }, 'TypeError', ['lost']],
    [{ type: 'lost-response' }, 'TypeError', ['running']],
    [{ type: 'repeated-request' }, 409, ['running', 'refused']],
    [{ type: 'http', status: 503 }, 503, ['lost']],
    [{ type: 'http', status: 429 }, 429, ['refused']],
    [{ type: 'http', status: 502, processed: true }, 502, ['running']],
    [{ type: 'html' }, 200, ['lost']],
    [{ type: 'body', body: '', processed: true }, 200, ['running']],
  ])('%j gives the caller %s and records %j', async (fault, seen, expected) => {
    const { sim, outcomes } = setup();
    sim.inject(fault);
    const response = sim.fetch('/send-message', { ...post, headers: { 'Idempotency-Key': 't1' } });
    expect(await response.then(({ status }) => status).catch(({ name }) => name)).toBe(seen);
    expect(outcomes()).toEqual(expected);
    expect(sim.sends[0]).toMatchObject({ text: 'Hi', turnId: 't1' });
    expect(sim.requests).toMatchObject([{ operation: 'send-message', fault }]);
  });

  it('hit only their operation, as often as asked or until cleared', async () => {
    const { sim, call, send } = setup();
    sim.inject({ type: 'http', status: 429, retryAfterSeconds: 3, operation: 'read', times: 2 });
    sim.inject({ type: 'http', status: 500, operation: 'read', times: Infinity });
    expect((await send('Hi')).status).toBe(200);
    const reads = await Promise.all([1, 2, 3, 4].map(() => call('conversation-state')));
    expect(reads.map(({ status }) => status)).toEqual([429, 429, 500, 500]);
    expect(reads[0].headers['retry-after']).toBe('3');
    sim.clearFaults();
    expect((await call('conversation-state')).status).toBe(200);
  });

  it.each(['response', 'request'])('delay the %s, which decides how stale a read is', async (phase) => {
    const { sim, clock, send, state } = setup();
    await send('Hi');
    sim.inject({ type: 'slow', ms: 5000, phase });
    let delivered = false;
    const slow = state().finally(() => (delivered = true));
    clock.advance(4999);
    await new Promise(setImmediate);
    expect(delivered).toBe(false);
    clock.advance(1);
    expect('activeRunning' in (await slow)).toBe(phase === 'response');
  });
});

it('serves over HTTP, where a lost response is a network error', async () => {
  const { sim, outcomes } = setup();
  const server = createServer(toNodeListener(sim.handle));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const base = `http://127.0.0.1:${server.address().port}`;
  expect(await (await fetch(`${base}/conversation-state`, post)).json()).toEqual({});
  expect((await fetch(`${base}/conversation-state`)).status).toBe(405);
  sim.inject({ type: 'lost-response' });
  await expect(fetch(`${base}/send-message`, post)).rejects.toThrow(TypeError);
  expect(outcomes()).toEqual(['running']);
});
