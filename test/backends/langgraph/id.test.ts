import { createChatClient } from 'turnwise';
import { langgraph } from 'turnwise/langgraph';
import { expect, onTestFinished, test, vi } from 'vitest';

test('two assistants on one server do not share stored turns', async () => {
  const data = new Map();
  const storage = {
    keys: () => [...data.keys()],
    get: (key) => data.get(key) ?? null,
    set: (key, value) => data.set(key, value),
    remove: (key) => data.delete(key),
    subscribe: () => () => {},
  };
  function open(assistantId) {
    const fetch = async () => new Response('', { status: 403 });
    const client = createChatClient({
      backend: langgraph({ baseUrl: '/graph', assistantId, fetch }),
      storage,
    });
    onTestFinished(client.start());
    return client;
  }

  const sales = open('sales');
  await sales.send('Hi');
  await vi.waitUntil(() => sales.getSnapshot().turns[0]?.status === 'not-sent', 25_000);
  expect(open('sales').getSnapshot().turns).toHaveLength(1);
  expect(open('support').getSnapshot().turns).toEqual([]);
});

test('the id names the assistant, and the id of earlier releases is a former one', () => {
  const { id, formerIds } = langgraph({ baseUrl: ' /graph/ ', assistantId: 'sales' });
  expect([id, formerIds]).toEqual(['langgraph:/graph#sales', ['langgraph:/graph']]);
});
