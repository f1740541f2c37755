import { expect, test } from 'vitest';
import { answer, setUp, wireMessage } from '../../support/chat.ts';

async function callIn(fields, assumptions?) {
  const t = await setUp({ travila: { assumptions } });
  t.sim.inject(answer('read', { messageHistory: [wireMessage('ASSISTANT', '', '1', fields)] }));
  await t.client.checkAgain();
  return t.now().exchanges[0].replies[0].parts.find(({ type }) => type === 'tool-call').call;
}

test.each([
  ['COMPLETED', 'completed'],
  ['SUCCESS', 'completed'],
  ['FAILED', 'failed'],
  ['NOVEL', undefined],
])('the tool status %s is read as %s', async (name, meaning) => {
  const call = await callIn({
    toolCalls: [{ id: 'c', name: 'order', status: `TOOL_EXECUTION_STATUS_${name}` }],
  });
  expect(call.status).toBe(meaning);
});

test('a host can override the keys and statuses of stored calls', async () => {
  const call = await callIn(
    {
      calls: [{ id: 'c', name: 'order', status: 'OK' }],
      outputs: [{ toolCallId: 'c', resultJson: { n: 1 } }],
    },
    { toolCallsKey: 'calls', toolResultsKey: 'outputs', toolStatuses: { completed: ['OK'], failed: [] } },
  );
  expect(call).toMatchObject({ status: 'completed', result: { n: 1 } });
});
