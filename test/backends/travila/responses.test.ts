import { expect, test } from 'vitest';
import { answer, FOREVER, pass, setUp, wireMessage } from '../../support/chat.ts';

test.each([
  '',
  ' \n',
  '<html>Oops</html>',
  '{"messageHistory":[',
  'null',
  '[]',
  '{"messageHistory":{}}',
  '{"activeRunning":"no","lastRunStatus":"AGENT_STATUS_COMPLETED"}',
  '{"error":{"message":"Down"}}',
])('the state %j is a failed read, never a crash or an outcome', async (body) => {
  const t = await setUp();
  t.sim.script(FOREVER);
  await t.send();
  t.sim.inject({ type: 'body', operation: 'read', body, times: Infinity });
  await pass(2000);
  expect([t.now().contact, t.statuses(), t.shown()]).toEqual(['lost', ['running'], ['Hi']]);
});

test('an empty 2xx body is a send that was taken', async () => {
  const t = await setUp();
  t.sim.inject({ type: 'body', operation: 'send', body: '' });
  await t.send();
  expect([t.now().contact, t.statuses()]).toEqual(['online', ['accepted']]);
});

test('an unreadable message is a placeholder, and unknown fields, roles and parts are tolerated', async () => {
  const t = await setUp();
  const messageHistory = [
    wireMessage('USER', 'Hi', '1', { novel: true }),
    wireMessage('NOVEL', 'Hidden', '2'),
    { role: 'ROLE_ASSISTANT', sequence: '3', content: 7 },
    null,
    { role: 'ROLE_ASSISTANT', sequence: '4', content: [{ type: 'NOVEL', content: 'x' }] },
    wireMessage('ASSISTANT', 'Fine', '5'),
  ];
  t.sim.inject(answer('read', { messageHistory, novel: 1 }));
  expect(await t.client.checkAgain()).toBe(true);
  expect(t.now().exchanges[0].replies).toMatchObject([
    { unreadable: true },
    { unreadable: true },
    { parts: [{ type: 'unsupported' }] },
    { parts: [{ type: 'text', text: 'Fine' }] },
  ]);
});

test('a message whose sequence is zero, and so left out, comes first', async () => {
  const t = await setUp();
  const messageHistory = [wireMessage('USER', 'Hi', undefined), wireMessage('ASSISTANT', 'Hello', '1')];
  t.sim.inject(answer('read', { messageHistory }));
  await t.client.checkAgain();
  expect(t.now().exchanges).toMatchObject([{ question: { sequence: '0' }, replies: [{ sequence: '1' }] }]);
});

test('an asynchronous send is only a receipt, whatever status comes with it', async () => {
  const t = await setUp();
  t.sim.inject(answer('send', { runId: 'r', status: 'AGENT_STATUS_COMPLETED' }));
  await t.send();
  expect(t.statuses()).toEqual(['accepted']);
});

test.each([
  [403, 'denied'],
  [404, 'not-found'],
  [413, 'too-large'],
  [422, 'rejected'],
  [424, 'misconfigured'],
  [429, 'rate-limited'],
])('a send refused with %i is not sent: %s', async (status, reason) => {
  const t = await setUp();
  t.sim.inject({ type: 'http', operation: 'send', status });
  await t.send();
  expect([t.turn().status, t.turn().reason, t.sends()]).toEqual(['not-sent', reason, 1]);
});
