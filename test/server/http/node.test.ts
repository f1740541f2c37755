import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { nodeRequestOf, toNodeHandler } from 'turnwise/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { holdRequests, question, setUp } from '../setup.ts';

async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  const open = (operation, headers = {}) =>
    request(`http://127.0.0.1:${server.address().port}/chat/${operation}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'X-Login': 'ann', ...headers },
    }).on('error', () => {});
  return { server, open };
}

const answerTo = async (outgoing) => (await once(outgoing, 'response'))[0];
const BODY = JSON.stringify(question('a'));

test.each([json, text])('it serves after middleware has read the body (%#)', async (parse) => {
  const { handler, sim } = setUp({
    maxBodyBytes: 200,
    authenticate: (incoming, { setCookie }) => (setCookie('b=2'), nodeRequestOf(incoming).user),
  });
  const { open } = await listen(async (incoming, outgoing) => {
    Object.assign(incoming, { body: await parse(incoming), user: 'ann' });
    outgoing.setHeader('Set-Cookie', 'a=1');
    toNodeHandler(handler)(incoming, outgoing);
  });
  const response = await answerTo(open('send-message').end(BODY));
  expect(await json(response)).toEqual({ runId: sim.sends[0].runId });
  expect(response.headers['set-cookie']).toEqual(['a=1', 'b=2']);
  const large = open('create-thread');
  large.write(JSON.stringify({ title: 'x'.repeat(300) }));
  expect((await answerTo(large.end())).statusCode).toBe(413);
});

test('the cap answers while the body is still coming, and lets the upload end', async () => {
  const { open } = await listen(toNodeHandler(setUp({ maxBodyBytes: 1000 }).handler));
  const outgoing = open('send-message');
  outgoing.write('x'.repeat(2000));
  expect((await answerTo(outgoing)).statusCode).toBe(413);
  await once(outgoing.end(Buffer.alloc(20_000_000)), 'finish');
});

test('a send outlives its connection, and the repeat gets its answer', async () => {
  const held = holdRequests((...call) => sim.fetch(...call));
  const { handler, sim } = setUp({ fetch: held.fetch });
  const { open, server } = await listen(toNodeHandler(handler));
  const connected = once(server, 'connection');
  const first = open('send-message', { 'Idempotency-Key': 't' }).end(BODY);
  await held.arrived;
  const [socket] = await connected;
  await new Promise((resolve) => (socket.on('close', resolve), first.destroy()));
  held.release();
  const second = await answerTo(open('send-message', { 'Idempotency-Key': 't' }).end(BODY));
  expect([await json(second)]).toEqual(sim.sends.map(({ runId }) => ({ runId })));
});

test('a malformed Host is refused', async () => {
  const { open } = await listen(toNodeHandler(setUp().handler));
  expect((await answerTo(open('list-threads', { Host: 'a b' }).end('{}'))).statusCode).toBe(400);
});

test.each([
  [408, {}],
  [401, { 'X-Login': '' }],
])(
  'after a %i, a connection whose body never ends is closed',
  async (status, headers) => {
    const { open, server } = await listen(toNodeHandler(setUp({ bodyTimeoutMs: 1000 }).handler));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const outgoing = open('send-message', headers);
    const answered = answerTo(outgoing);
    outgoing.write('{');
    const [{ socket }] = await once(server, 'request');
    await vi.advanceTimersByTimeAsync(1000);
    expect((await answered).statusCode).toBe(status);
    expect(socket.destroyed).toBe(false);
    await vi.advanceTimersByTimeAsync(30_000);
    expect(socket.destroyed).toBe(true);
  },
  10_000,
);
