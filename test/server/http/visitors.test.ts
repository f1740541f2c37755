import { anonymousVisitors } from 'turnwise/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { setUp } from '../setup.ts';

function setUpVisitors(options = {}, handlerOptions = {}) {
  const server = setUp({
    authenticate: anonymousVisitors({ secret: 's'.repeat(32), ...options }),
    ...handlerOptions,
  });
  async function visit(headers = {}) {
    const created = await server.post('create-thread', {}, headers);
    const set = created.headers.get('Set-Cookie');
    const conversationKey = created.body.thread?.threadId;
    const read = async (Cookie) =>
      (await server.post('conversation-state', { conversationKey }, { Cookie })).status;
    return { status: created.status, set, cookie: set?.split(';')[0], read };
  }
  return { ...server, visit };
}

test('no cookie is set before a conversation is created', async () => {
  const { post, sim } = setUpVisitors({}, { conversationLimit: { max: 0 } });
  const answers = await Promise.all(
    ['list-threads', 'conversation-state', 'send-message', 'end-session', 'create-thread'].map((name) =>
      post(name),
    ),
  );
  expect(answers.map(({ status }) => status)).toEqual([200, 401, 401, 200, 429]);
  expect(answers.flatMap(({ headers }) => headers.getSetCookie())).toEqual([]);
  expect(sim.requests).toEqual([]);
});

test('a visitor keeps one identity, which no other visitor has', async () => {
  const { visit } = setUpVisitors();
  const [one, other] = [await visit(), await visit()];
  const renewed = await visit({ Cookie: `theme=dark; ${one.cookie}` });
  expect([await one.read(one.cookie), await one.read(renewed.cookie), await one.read(other.cookie)]).toEqual([
    200, 200, 404,
  ]);
});

test('a forged, cut, prolonged or expired cookie names no one', async () => {
  const { visit } = setUpVisitors();
  const { cookie, read } = await visit();
  const [id, end, signature] = cookie.split('.');
  const bad = [
    cookie.slice(0, -2),
    `${id}.${end}.`,
    `${id}.9${end}.${signature}`,
    `${id}.${end}.${(await visit()).cookie.split('.')[2]}`,
    (await setUpVisitors({ secret: 't'.repeat(32) }).visit()).cookie,
  ];
  for (const each of bad) expect(await read(each)).toBe(401);
  vi.useFakeTimers({ toFake: ['Date'], now: end * 1000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await read(cookie)).toBe(401);
});

test.each([
  ['plain HTTP', {}, {}, /^turnwise-visitor=.*; Path=\/; HttpOnly; SameSite=Lax$/],
  ['HTTPS behind a proxy', {}, { 'X-Forwarded-Proto': 'https' }, /^__Host-.*HttpOnly; SameSite=Lax; Secure$/],
  ['another site', { crossSite: true }, {}, /^__Host-.*HttpOnly; SameSite=None; Partitioned; Secure$/],
])('the cookie suits %s', async (_, options, headers, pattern) => {
  expect((await setUpVisitors(options).visit(headers)).set).toMatch(pattern);
});

test('a login comes first, and ending the session still clears the visitor', async () => {
  const { visit, post, last } = setUpVisitors({ signedIn: (request) => request.headers.get('X-Login') });
  const { cookie } = await visit({ 'X-Login': '' });
  expect((await visit({ Cookie: cookie })).set).toBeNull();
  expect(last().headers['x-on-behalf-of']).toBe('ann');
  expect((await visit({ 'X-Login': 'anonymous:1' })).status).toBe(424);
  const ended = await post('end-session', {}, { Cookie: cookie });
  expect([ended.status, ended.raw]).toEqual([200, '{}']);
  expect(ended.headers.get('Set-Cookie')).toMatch(/^turnwise-visitor=; Max-Age=0;/);
});

test.each([undefined, null, '', 'short'])('the secret %j is reported as a set-up fault', async (secret) => {
  const { visit, errors } = setUpVisitors({ secret });
  expect((await visit()).status).toBe(424);
  expect(errors[0].message).toContain('32 or more');
});
