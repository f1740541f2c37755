import { BackendError, createChatClient } from 'turnwise';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pass, startServer } from '../../support/chat.ts';

const message = (sequence, role, text, runId?) => ({
  id: sequence,
  sequence,
  role,
  runId,
  parts: [{ type: 'text', text }],
});

/** By the first read, the run has replied and someone else's has failed. */
async function superseded(methods, receipt = async () => ({ runId: 'mine' })) {
  startServer();
  let state = { messages: [] };
  const backend = {
    id: 'custom',
    createConversation: async () => ({ key: 'k' }),
    readConversation: async () => state,
    send() {
      const messages = [
        message('1', 'user', 'Hi'),
        message('2', 'assistant', 'Hello', 'mine'),
        message('3', 'user', 'Hi'),
      ];
      state = { messages, lastRunStatus: 'failed' };
      return receipt();
    },
    ...methods,
  };
  const client = createChatClient({ backend, storage: 'memory' });
  onTestFinished(client.start());
  client.send('Hi');
  await pass(30_000);
  return client.getSnapshot().turns[0];
}

const readRun = async (_, runId) => ({ runId, status: 'completed' });
const lose = () => Promise.reject(new BackendError('unreachable', 'Lost'));

test('a backend with only the three required methods leaves a superseded run unknown', async () => {
  expect(await superseded({})).toMatchObject({ status: 'unknown', conversationKey: 'k' });
});

test('readRun settles a superseded run', async () => {
  expect(await superseded({ readRun })).toMatchObject({ status: 'completed', evidence: 'run-lookup' });
});

test('a look-up that fails proves nothing', async () => {
  expect((await superseded({ readRun: lose })).status).toBe('unknown');
});

test.each([
  ['with', { readRun }],
  ['without', {}],
])('findRun, %s readRun, finds a send whose response was lost', async (_, methods) => {
  const findRun = vi.fn(async () => ({ runId: 'mine', status: 'completed' }));
  const turn = await superseded({ ...methods, findRun }, lose);
  expect(turn).toMatchObject({ status: 'completed', runIds: ['mine'] });
  expect(findRun).toHaveBeenCalledWith('k', turn.id, expect.anything());
});

test('finding no run does not prove that the send failed', async () => {
  const turn = await superseded({ readRun, findRun: async () => undefined, send: lose });
  expect(turn.status).toBe('unknown');
});
