import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import * as mini from 'zod/mini';
import { KEY, PROMPT, question, setUp, SITE, text } from '../setup.ts';

const fail = () => {
  throw new Error('private detail');
};

describe('who is calling', () => {
  test.each([
    ['is missing', undefined, 424, '`authenticate`'],
    ['names no one', () => '', 401, 'who this is'],
    ['gives something that is not text', () => ({ id: 1 }), 424, '`authenticate`'],
    ['gives broken text', () => '\ud800', 424, '`authenticate`'],
    ['throws', fail, 401, 'who this is'],
  ])('calls are refused when authenticate %s', async (_, authenticate, expectedStatus, words) => {
    const { post, sim } = setUp({ authenticate });
    for (const operation of ['create-thread', 'send-message', 'conversation-state', 'list-threads']) {
      const { status, body } = await post(operation, question('a'));
      expect([status, body.message]).toEqual([expectedStatus, expect.stringContaining(words)]);
    }
    expect(await post('end-session')).toMatchObject({ status: 200, raw: '{}' });
    expect(sim.requests).toEqual([]);
  });

  test('no header or field lets Ann act as Bob', async () => {
    const { post, last, sim } = setUp();
    const headers = { 'X-On-Behalf-Of': 'bob', 'X-API-Key': 'sk_other', Authorization: 'x', Cookie: 'a=b' };
    expect((await post('send-message', { ...question('b'), userId: 'bob' }, headers)).status).toBe(404);
    expect(last().headers).toEqual({
      'content-type': 'application/json',
      'x-api-key': KEY,
      'x-on-behalf-of': 'ann',
    });
    expect(sim.inspect('b').messages).toEqual([]);
    expect((await post('list-threads', { userId: 'bob' })).body).toEqual({ threads: [{ threadId: 'a' }] });
  });

  test('odd user ids stay text in the header, and stay distinct', async () => {
    const ids = ['bob ', 'bob%20', 'a\r\nX: y', 'é😀', 'auth0|a@b.example'];
    const queue = [...ids];
    const { post, sim } = setUp({ authenticate: () => queue.shift() });
    while (queue.length) await post('list-threads');
    const sent = sim.requests.map(({ headers }) => headers['x-on-behalf-of']);
    expect(sent.map(decodeURIComponent)).toEqual(ids);
    expect(sent.at(-1)).toBe(ids.at(-1));
  });

  test.each([undefined, 'sk_a\nb'])('the key %j refuses calls and is reported', async (apiKey) => {
    const { post, errors } = setUp({ apiKey });
    expect((await post('list-threads')).status).toBe(424);
    expect(errors[0].message).toContain('apiKey');
  });
});

describe('what goes up', () => {
  test.each(['delete-thread', 'constructor', '..%2Fadmin', ''])('"%s" is no operation', async (name) => {
    const { post, sim } = setUp();
    expect((await post(name)).status).toBe(404);
    expect(sim.requests).toEqual([]);
  });

  test('a send is rebuilt, and keeps no override but file resolution', async () => {
    const { post, last } = setUp({ profileId: 'shop', sim: { profiles: ['shop'] } });
    const fileResolution = { failureMode: 'FILE_RESOLUTION_FAILURE_MODE_FAIL_GENERATION' };
    const image = {
      type: 'CONTENT_PART_TYPE_IMAGE_BASE64',
      content: 'AA==',
      metadata: { mimeType: 'image/png' },
    };
    const content = [
      { ...text('Hi'), cache: true },
      { ...image, metadata: { ...image.metadata, url: 'x' } },
    ];
    const body = {
      conversationKey: 'a',
      userMessage: { role: 'ROLE_SYSTEM', content, toolCalls: [] },
      setActiveProfileId: 'admin',
    };
    const clean = { ...question('a', text('Hi'), image), setActiveProfileId: 'shop' };
    await post('send-message', { ...body, overrideGenerationConfig: { models: ['big'], fileResolution } });
    expect(last().body).toEqual({ ...clean, overrideGenerationConfig: { fileResolution } });
    await post('send-message', {
      ...body,
      overrideGenerationConfig: { fileResolution: { failureMode: 'x' } },
    });
    expect(last().body).toEqual(clean);
  });

  test.each([
    ['reasoning', question('a', { type: 'CONTENT_PART_TYPE_REASONING', content: 'x' })],
    [
      'an address as a picture',
      question('a', {
        type: 'CONTENT_PART_TYPE_IMAGE_BASE64',
        content: 'file:x',
        metadata: { mimeType: 'image/png' },
      }),
    ],
    ['too many parts', question('a', ...Array(101).fill(text('x')))],
    ['no conversation', question(undefined)],
    ['broken JSON', '{'],
    ['a list', '[]'],
  ])('a send with %s is refused', async (_, body) => {
    const { post, sim } = setUp();
    expect(await post('send-message', body)).toMatchObject({
      status: 400,
      body: { message: expect.any(String) },
    });
    expect(sim.requests).toEqual([]);
  });

  test('a stored file needs the host’s leave', async () => {
    const naming = (content) => question('a', { type: 'CONTENT_PART_TYPE_FILE_ID', content });
    expect((await setUp().post('send-message', naming('ann/1'))).status).toBe(422);
    const { post, sim } = setUp({ allowFile: (id, { user }) => id.startsWith(`${user}/`) });
    expect((await post('send-message', naming('bob/1'))).status).toBe(422);
    expect((await post('send-message', naming('ann/1'))).status).toBe(200);
    expect(sim.requests).toHaveLength(1);
  });

  test('threads get the pinned values, at creation and in every update', async () => {
    const schema = { type: 'object', properties: { q: { type: 'string' } }, required: ['q'] };
    const tools = {
      full: { description: 'd', parameters: z.object({ q: z.string() }) },
      mini: { description: 'd', parameters: mini.object({ q: mini.string() }) },
      plain: { description: 'd', parameters: schema },
    };
    const { post, sim } = setUp({ model: 'small', policy: 'queue', maxLoops: 3, tools });
    const theirs = { defaultGenerationConfig: { models: ['big'] }, settings: { maxLoops: 999 } };
    const conversationKey = (await post('create-thread', { title: 'T', ...theirs })).body.thread.threadId;
    await post('update-settings', { conversationKey, ...theirs });
    await post('update-default-generation-config', { conversationKey, ...theirs });

    const clientTools = Object.keys(tools).map((name) => ({
      name,
      serverId: 'client',
      description: 'd',
      parametersJsonSchema: schema,
    }));
    const defaultGenerationConfig = { models: ['small'], systemPrompt: PROMPT, clientTools };
    const settings = { interruptPolicy: 'INTERRUPT_POLICY_QUEUE', maxLoops: 3 };
    expect(sim.requests.map(({ body }) => body)).toEqual([
      { title: 'T', defaultGenerationConfig },
      { conversationKey, settings },
      { conversationKey, settings },
      { conversationKey, defaultGenerationConfig },
    ]);
  });

  test('a thread whose settings could not be pinned is not handed out', async () => {
    const { post, sim } = setUp();
    sim.inject({ type: 'http', status: 500, operation: 'update-settings' });
    expect((await post('create-thread')).status).toBe(502);
  });

  test('with nothing pinned, a browser cannot erase a thread’s config', async () => {
    const { post, sim } = setUp({ systemPrompt: undefined });
    expect((await post('update-default-generation-config', { conversationKey: 'a' })).status).toBe(200);
    expect(sim.requests).toEqual([]);
  });
});

describe('the request itself', () => {
  const shop = 'https://shop.example';

  test.each([
    [200, { Origin: SITE }],
    [200, { Origin: shop, 'Sec-Fetch-Site': 'same-origin' }],
    [200, { Origin: shop, 'X-Forwarded-Host': 'shop.example, inner' }],
    [403, { Origin: shop }],
    [403, { Origin: 'null' }],
    [403, { Origin: 'http://localhost:3001' }],
    [403, { Origin: SITE, 'X-Forwarded-Proto': 'https' }],
    [403, { Origin: SITE, 'Sec-Fetch-Site': 'same-site' }],
    [415, { 'Content-Type': 'text/plain; application/json' }],
    [200, { 'Content-Type': 'application/json; charset=utf-8' }],
  ])('%i answers %j', async (status, headers) => {
    const response = await setUp().post('list-threads', {}, headers);
    expect([response.status, response.headers.get('Access-Control-Allow-Origin')]).toEqual([status, null]);
  });

  test('a listed origin gets CORS with credentials, on refusals too', async () => {
    const { post } = setUp({ origins: [`${shop}/`] });
    const headers = { Origin: shop, 'Access-Control-Request-Headers': 'idempotency-key' };
    const preflight = await post('send-message', {}, headers, { method: 'OPTIONS', body: null });
    expect([preflight.status, preflight.headers.get('Access-Control-Allow-Headers')]).toEqual([
      204,
      'idempotency-key',
    ]);
    expect(Object.fromEntries((await post('send-message', {}, headers)).headers)).toMatchObject({
      'access-control-allow-origin': shop,
      'access-control-allow-credentials': 'true',
      'access-control-expose-headers': 'Retry-After',
    });
    expect(() => setUp({ origins: ['*'] })).toThrow('not an origin');
  });

  test('only POST is served', async () => {
    expect((await setUp().post('list-threads', {}, {}, { method: 'GET', body: null })).status).toBe(405);
  });

  test('an endless body is refused at the cap, whatever length it claims', async () => {
    const { post, sim } = setUp({ maxBodyBytes: 1000 });
    const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(100)) });
    expect((await post('send-message', {}, { 'Content-Length': '2' }, { body, duplex: 'half' })).status).toBe(
      413,
    );
    expect(sim.requests).toEqual([]);
  });

  test.each([
    [403, () => false, null],
    [403, () => undefined, null],
    [429, () => ({ retryAfterSeconds: 1.5 }), '2'],
    [424, fail, null],
  ])('allow can refuse with %i', async (status, allow, retryAfter) => {
    const { post, sim } = setUp({ allow });
    const response = await post('send-message', question('a'));
    expect([response.status, response.headers.get('Retry-After')]).toEqual([status, retryAfter]);
    expect(response.raw).not.toContain('private');
    expect(sim.requests).toEqual([]);
  });
});
