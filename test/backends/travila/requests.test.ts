import { travila } from 'turnwise/travila';
import { describe, expect, test, vi } from 'vitest';
import { answer, pass, setUp } from '../../support/chat.ts';

const verifyToken = (jwt) => (jwt === 'fresh' ? 'ann' : undefined);
const auth = { secretKey: 'sk_1', publishableKey: 'pk_1', verifyToken };

async function firstTurn(options, sim = {}, fault?) {
  const t = await setUp({ conversationKey: undefined, sim, travila: options });
  if (fault) t.sim.inject(fault);
  await t.send('Hi', 3000);
  return { ...t, sent: t.requests('send')[0] };
}

describe('credentials', () => {
  test.each([
    [
      { apiKey: 'sk_1', onBehalfOf: 'ann' },
      { 'x-api-key': 'sk_1', 'x-on-behalf-of': 'ann' },
    ],
    [
      { apiKey: 'pk_1', getToken: async () => 'fresh' },
      { 'x-api-key': 'pk_1', authorization: 'Bearer fresh' },
    ],
  ])('%j calls the service with no header that it did not ask for', async (options, headers) => {
    const t = await firstTurn(options, { auth });
    expect(t.statuses()).toEqual(['completed']);
    expect(t.sent.headers).toEqual({ ...headers, 'content-type': 'application/json' });
  });

  test("a send to the host's own server, and no other request, carries the turn id as Idempotency-Key", async () => {
    const t = await firstTurn({});
    expect(t.sim.requests.flatMap(({ headers }) => headers['idempotency-key'] ?? [])).toEqual([t.turn().id]);
    expect(t.sent.headers['idempotency-key']).toBe(t.turn().id);
  });

  test('an async headers function is asked for every request', async () => {
    let count = 0;
    const t = await firstTurn({ headers: async () => ({ 'X-Count': `${count++}` }) });
    expect(t.sim.requests.map(({ headers }) => Number(headers['x-count']))).toEqual([...Array(count).keys()]);
    expect(count).toBeGreaterThan(3);
  });

  test('a 401 renews the token and repeats the request', async () => {
    let token = 'stale';
    const getToken = ({ refresh }) => (token = refresh ? 'fresh' : token);
    const t = await firstTurn({ apiKey: 'pk_1', getToken }, { auth });
    expect([t.statuses(), t.requests('create-thread').length]).toEqual([['completed'], 2]);
  });

  test('a wrong key is refreshed once only, and is named as the cause', async () => {
    const getToken = vi.fn(() => 'fresh');
    const t = await firstTurn({ apiKey: 'pk_wrong', getToken }, { auth });
    expect(getToken.mock.calls).toEqual([[{ refresh: false }], [{ refresh: true }]]);
    expect(t.turn()).toMatchObject({ reason: 'denied', detail: expect.stringContaining('Check the key') });
  });

  test('a token function that throws sends nothing', async () => {
    const t = await firstTurn({ getToken: () => Promise.reject(new Error('Signed out')) });
    expect(t.turn()).toMatchObject({ status: 'not-sent', detail: expect.stringContaining('Signed out') });
    expect(t.sim.requests).toEqual([]);
  });

  test('a secret key is refused in a browser, as an option or as a header', async () => {
    const t = await setUp({ conversationKey: undefined, travila: { headers: { 'X-API-Key': 'sk_1' } } });
    vi.stubGlobal('document', {});
    expect(() => travila({ baseUrl: '/api', apiKey: 'sk_1', fetch: t.fetch })).toThrow(/pk_.*getToken/);
    await t.send();
    expect([t.turn().reason, t.sim.requests]).toEqual(['misconfigured', []]);
  });
});

describe('conversations', () => {
  test('the first send creates one with the model and system prompt, and names the profile', async () => {
    const t = await firstTurn({ profileId: 'p', model: 'm', systemPrompt: 'Be brief' }, { profiles: ['p'] });
    const defaultGenerationConfig = { models: ['m'], systemPrompt: 'Be brief' };
    expect(t.sim.requests[0].body).toEqual({ title: 'Hi', defaultGenerationConfig });
    expect(t.sent.body).toEqual({
      conversationKey: t.now().conversationKey,
      userMessage: { role: 'ROLE_USER', content: [{ type: 'CONTENT_PART_TYPE_TEXT', content: 'Hi' }] },
      setActiveProfileId: 'p',
    });
    expect([t.statuses(), t.shown()]).toEqual([['completed'], ['Hi', 're: Hi']]);
  });

  test("a host's own conversation is never reconfigured", async () => {
    const t = await setUp({ policy: 'queue', travila: { model: 'm' } });
    await t.send();
    expect([t.sends(), t.requests('update')]).toEqual([1, []]);
  });

  test('set-up that failed is resumed on the same conversation', async () => {
    const t = await firstTurn({}, {}, { type: 'lost-request', operation: 'update-settings' });
    t.client.sendAgain(t.turn().id);
    await pass(3000);
    expect(t.statuses()).toEqual(['completed']);
    expect([t.requests('create').length, t.requests('update').length]).toEqual([1, 2]);
  });

  test('an unknown profile is not mistaken for an unknown conversation', async () => {
    expect((await firstTurn({ profileId: 'none' })).turn().reason).toBe('misconfigured');
  });

  test.each([
    [{ type: 'http', status: 404 }, 'wrong-address'],
    [{ type: 'http', status: 405 }, 'wrong-address'],
    [{ type: 'html' }, 'bad-response'],
    [{ type: 'lost-request' }, 'unreachable'],
  ])('a wrong baseUrl that gives %j is named as the cause', async (fault, reason) => {
    const t = await firstTurn({ baseUrl: '/wrong/' }, {}, fault);
    const detail = expect.stringMatching(/\/wrong\/create-thread.*baseUrl/);
    expect(t.turn()).toMatchObject({ status: 'not-sent', reason, detail });
  });
});

describe('a host can override', () => {
  test('the path and the request of the synchronous send', async () => {
    const assumptions = { sendSyncPath: 'send-and-wait', sendSyncRequest: (input) => ({ input }) };
    const { sent } = await firstTurn({ mode: 'sync', assumptions });
    const userMessage = { content: [{ content: 'Hi' }] };
    expect(sent).toMatchObject({ operation: 'send-and-wait', body: { input: { userMessage } } });
  });

  test('the status that means busy', async () => {
    const fault = { type: 'http', operation: 'send', status: 412 };
    const t = await firstTurn({ assumptions: { busyStatuses: [412] } }, {}, fault);
    await pass(30_000);
    expect(t.turn()).toMatchObject({ status: 'not-sent', reason: 'busy' });
  });

  test.each(['MAX_TOKENS', 'error'])('one finish reason, keeping the rest: %s', async (finishReason) => {
    const assumptions = { finishReasons: { length: ['MAX_TOKENS'] } };
    const t = await firstTurn({ assumptions }, { agent: () => ({ finishReason }) });
    expect(t.turn()).toMatchObject({ status: 'incomplete', reason: 'cut-off' });
  });

  test('the key that marks an interruption', async () => {
    const options = { mode: 'sync', assumptions: { interruptedKey: 'stopped' } };
    const t = await firstTurn(options, {}, answer('send', { runId: 'r', stopped: true }));
    expect(t.statuses()).toEqual(['cancelled']);
  });

  test('nothing, by passing undefined', async () => {
    const t = await firstTurn({ mode: 'sync', assumptions: { sendSyncPath: undefined } });
    expect(t.statuses()).toEqual(['completed']);
  });
});
