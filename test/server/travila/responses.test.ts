import { expect, test } from 'vitest';
import { KEY, PROMPT, question, setUp, text } from '../setup.ts';

const answering = (body, init) => ({ fetch: async () => Response.json(body, init) });

test('the prompt and the config never return, and a summary leaves a stub', async () => {
  const { post, sim, clock } = setUp();
  const conversationKey = (await post('create-thread')).body.thread.threadId;
  await post('send-message', question(conversationKey));
  clock.advance(1000);
  const read = () => post('conversation-state', { conversationKey });
  expect(JSON.stringify(sim.inspect(conversationKey))).toContain(PROMPT);
  expect((await read()).raw).not.toContain(PROMPT);
  expect((await read()).body.messageHistory.map(({ role }) => role)).toEqual(['ROLE_USER', 'ROLE_ASSISTANT']);

  sim.compact(conversationKey, 1);
  const { role, sequence, messageId } = sim.inspect(conversationKey).messages[0];
  expect((await read()).body.messageHistory[0]).toEqual({ role, sequence, messageId });
});

test.each([
  'create-thread',
  'update-settings',
  'update-default-generation-config',
  'send-message',
  'send-message-sync',
  'conversation-state',
  'list-pending-client-tools',
  'submit-client-tool-results',
  'submit-client-tool-results-sync',
  'list-threads',
])('%s returns no field that the kit does not read', async (operation) => {
  const extra = { defaultGenerationConfig: PROMPT, error: PROMPT, failureReason: PROMPT };
  const calls = [{ id: 'c', name: 'n', ...extra }];
  const messages = [
    { role: 'ROLE_SYSTEM', content: [text(`Older: ${PROMPT}`)] },
    { role: 'ROLE_DEVELOPER', content: [text(PROMPT)] },
    { role: 'ROLE_SYSTEM', content: PROMPT },
    {
      role: 'ROLE_ASSISTANT',
      content: [
        { ...text('Hi'), metadata: extra },
        { type: 'NEW', content: PROMPT },
      ],
      toolCalls: calls,
      ...extra,
    },
  ];
  const thread = { threadId: 't', ...extra };
  const wire = { runId: 'r', thread, threads: [thread], messages, messageHistory: messages };
  const more = operation.startsWith('update') || operation === 'create-thread' ? { config: PROMPT } : extra;
  const { post } = setUp(answering({ ...wire, toolCalls: calls, pendingClientTools: calls, ...more }));
  const { status, raw } = await post(operation, { ...question('a'), runId: 'r', results: [] });
  expect(status).toBe(200);
  expect(raw).not.toContain(PROMPT);
});

test.each([
  [400, 400],
  [401, 424],
  [403, 424],
  [404, 404],
  [408, 504],
  [409, 409],
  [410, 410],
  [429, 429],
  [500, 502],
  [307, 502],
  [200, 502],
])('an error with status %i becomes %i, without its words and without a retry', async (status, expected) => {
  const calls = [];
  const { post } = setUp({
    fetch: async (_, init) => {
      calls.push(init.redirect);
      return Response.json({ message: `${KEY} ${PROMPT}` }, { status, headers: { 'Set-Cookie': 'a=b' } });
    },
  });
  const response = await post('send-message', question('a'));
  expect([response.status, response.headers.get('Set-Cookie'), calls]).toEqual([expected, null, ['manual']]);
  expect(response.raw).not.toMatch(/sk_|discount/);
});

test.each([400, 401, 408, 500])('the words of a %i go to the host’s log, without the key', async (status) => {
  const { post, errors } = setUp({
    fetch: async () => Response.json({ message: `${KEY} ${PROMPT}` }, { status }),
  });
  await post('send-message', question('a'));
  expect(errors.map((error) => error.cause)).toEqual([expect.stringContaining('discount')]);
  expect(errors[0].cause).not.toContain(KEY);
});

test.each([
  ['conversation-state', 502],
  ['list-pending-client-tools', 502],
  ['list-threads', 502],
  ['create-thread', 502],
  ['update-settings', 200],
  ['update-default-generation-config', 200],
  ['send-message', 200],
  ['send-message-sync', 200],
  ['submit-client-tool-results', 200],
  ['submit-client-tool-results-sync', 200],
])('an empty body from the service makes %s answer %i', async (operation, status) => {
  const { post } = setUp({ fetch: async () => new Response('') });
  expect((await post(operation, { ...question('a'), runId: 'r', results: [] })).status).toBe(status);
});

test('Retry-After is kept', async () => {
  const { post } = setUp(answering({}, { status: 429, headers: { 'Retry-After': '7' } }));
  expect((await post('list-threads')).headers.get('Retry-After')).toBe('7');
});

test.each(['lost-response', 'html'])('the fault %s stays ambiguous', async (type) => {
  const { post, sim } = setUp();
  sim.inject({ type, processed: true });
  expect((await post('send-message', question('a'))).status).toBe(502);
  expect(sim.sends).toHaveLength(1);
});

test('a service that never answers gives 504', async () => {
  // The simulator's clock stands still, so the run never ends.
  expect((await setUp({ timeoutMs: 5 }).post('send-message-sync', question('a'))).status).toBe(504);
});

test('a mapMessage that throws gives nothing away, and is no refusal', async () => {
  const { post } = setUp({
    ...answering({ runId: 'r', messages: [{ role: 'ROLE_ASSISTANT', content: [text(PROMPT)] }] }),
    mapMessage: () => Promise.reject(new Error(PROMPT)),
  });
  const { status, raw } = await post('send-message-sync', question('a'));
  expect(status).toBe(500);
  expect(raw).not.toContain(PROMPT);
});

test('a step whose tool calls are hidden is still marked as a step', async () => {
  const step = { role: 'ROLE_ASSISTANT', content: [text('Looking')], toolCalls: [{ id: 'c', name: 'crm' }] };
  const { post } = setUp({
    ...answering({ messageHistory: [step] }),
    mapMessage: (message) => ({ ...message, toolCalls: [], role: 'ROLE_USER' }),
  });
  expect((await post('conversation-state', { conversationKey: 'a' })).body.messageHistory).toEqual([
    { role: 'ROLE_ASSISTANT', content: step.content, finishReason: 'tool_calls' },
  ]);
});
