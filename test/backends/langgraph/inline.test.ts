import { langgraph } from 'turnwise/langgraph';
import { expect, test } from 'vitest';

// A host that writes `langgraph({…})` in its JSX makes a new backend on every render.
const call = { signal: new AbortController().signal };

/** A thread of 30 runs whose questions have no ids, so that a first read looks up 20 checkpoints. */
function createServer() {
  const server = { size: 30, tasks: [], requests: [] };
  const upTo = (count) => [...Array(count).keys()];
  const messages = (count) => upTo(count).map((index) => ({ id: `m${index}`, type: 'ai', content: 'Hi' }));
  const run = (index) => ({
    run_id: `r${index}`,
    status: 'success',
    created_at: new Date(index).toISOString(),
  });

  function answer(name, body) {
    if (name === 'runs') return body ? run(99) : upTo(server.size).map(run);
    if (name === 'history')
      return [{ tasks: [], values: { messages: messages(Number(body.metadata.run_id.slice(1)) + 1) } }];
    const { size, tasks } = server;
    return { tasks, values: { messages: messages(size) }, metadata: { run_id: `r${size - 1}` } };
  }

  /** A new backend, whose requests are noted with `label` as its `fetch` and its headers give it. */
  function render(label, options = {}) {
    async function fetch(url, init) {
      const name = new URL(url).pathname.split('/').at(-1);
      const body = init.body && JSON.parse(init.body);
      server.requests.push({ name, body, from: `${label} ${init.headers.get('X-Render')}` });
      return Response.json(answer(name, body));
    }
    const headers = { 'X-Render': label };
    return langgraph({ baseUrl: 'http://localhost', assistantId: 'agent', fetch, headers, ...options });
  }

  /** The requests since this was last called. */
  const takeRequests = (field = 'name') => server.requests.splice(0).map((request) => request[field]);
  return Object.assign(server, { render, takeRequests });
}

test('a new backend that is given the last state polls with two requests, and returns that state', async () => {
  const { render, takeRequests } = createServer();
  const previous = await render('first').readConversation('k', call);
  expect(takeRequests()).toHaveLength(22);
  expect(await render('second').readConversation('k', { ...call, previous })).toBe(previous);
  expect(takeRequests()).toEqual(['runs', 'state']);
});

test('its look-ups cost one request each', async () => {
  const { render, takeRequests } = createServer();
  const previous = await render('first').readConversation('k', call);
  takeRequests();
  expect((await render('second').readRun('k', 'r28', { ...call, previous })).status).toBe('completed');
  expect(await render('third').findRun('k', 'turn', { ...call, previous })).toBeUndefined();
  expect(takeRequests()).toEqual(['runs', 'runs']);
});

test('it looks up only the checkpoint that is new', async () => {
  const server = createServer();
  const previous = await server.render('first').readConversation('k', call);
  server.takeRequests();
  server.size += 1;
  const state = await server.render('second').readConversation('k', { ...call, previous });
  expect(state.messages.at(-2).runId).toBe('r29');
  expect(server.takeRequests()).toEqual(['runs', 'state', 'history']);
});

test('its requests use its own fetch and headers, even for a thread that has not changed', async () => {
  const { render, takeRequests } = createServer();
  const previous = await render('first').readConversation('k', call);
  takeRequests();
  await render('second').readRun('k', 'r0', { ...call, previous });
  expect(takeRequests('from')).toEqual(['second second', 'second second']);
});

test('it describes and answers an interrupt with its own options', async () => {
  const server = createServer();
  server.tasks = [{ id: 't', name: 'node', interrupts: [{ id: 'i', value: {} }] }];
  const render = (name) =>
    server.render(name, {
      describeInterrupt: () => ({ type: 'approval', name, arguments: {} }),
      resumeWith: () => name,
    });
  const previous = await render('first').readConversation('k', call);
  const backend = render('second');
  const state = await backend.readConversation('k', { ...call, previous });
  expect(state.activeRun.pending).toMatchObject([{ name: 'second' }]);

  server.takeRequests();
  await backend.decide('k', { runId: 'r29', callId: 'i', approved: true }, call);
  expect(server.requests.at(-1).body.command).toEqual({ resume: { i: 'second' } });
  expect(server.takeRequests()).toEqual(['runs', 'state', 'runs']);
  // Used after the decision, as a client would, so that its cache cannot be collected before then.
  expect(await backend.readConversation('k', { ...call, previous: state })).toBe(state);
});

test('a new backend that is given no state knows nothing of an earlier one’s reads', async () => {
  const { render, takeRequests } = createServer();
  const earlier = await render('first').readConversation('k', call);
  takeRequests();
  expect(await render('second').readConversation('k', call)).not.toBe(earlier);
  expect(takeRequests()).toHaveLength(22);
});
