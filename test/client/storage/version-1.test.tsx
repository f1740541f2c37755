import { act, render } from '@testing-library/react';
import { ChatProvider, createChatClient, useConversations, useToolCall } from 'turnwise';
import { travila } from 'turnwise/travila';
import { expect, test, vi } from 'vitest';
import { contentsOf, fileStorage, until } from '../files/desk.ts';
import { startServer } from '../../support/chat.ts';
import { wait } from '../../support/page.tsx';
// People's browsers hold records like these. Never edit them: add a fixture for each new version.
import fixture from './fixtures/version-1.json' with { type: 'json' };

async function open() {
  const server = startServer();
  vi.setSystemTime(5000);
  const data = new Map(Object.entries(fixture.records).map(([key, record]) => [key, JSON.stringify(record)]));
  const storage = {
    keys: () => [...data.keys()],
    get: (key) => data.get(key) ?? null,
    set: (key, value) => void data.set(key, value),
    remove: (key) => void data.delete(key),
    subscribe: () => () => {},
    files: fileStorage(new Map(Object.entries(fixture.files).map(([key, text]) => [key, new Blob([text])]))),
  };
  const backend = travila({ baseUrl: '/api', fetch: server.fetch });
  const client = createChatClient({ backend, storage, userId: 'ada' });
  const report = vi.fn();
  function Host() {
    const call = { id: 'k1', name: 'pay', arguments: { cents: 500 } };
    report({ ...useConversations(), call: useToolCall(call, 'r3') });
    return null;
  }
  render(
    <ChatProvider client={client}>
      <Host />
    </ChatProvider>,
  );
  await wait(1);
  return { ...server, client, hooks: () => report.mock.lastCall[0] };
}

test('the current conversation comes back with its draft, files and turns', async () => {
  expect((await open()).client.getSnapshot()).toMatchObject({
    conversationKey: 'c1',
    draft: 'Half a thought',
    attachments: [
      { name: 'scan.png', status: 'ready', storedId: 's2', preview: 'data:image/jpeg;base64,AAAA' },
      { name: 'menu.csv', problem: 'not-utf8', omitted: true },
    ],
    turns: [
      { status: 'completed', omittedFiles: ['plan.pdf'], uncheckedFiles: ['map.pdf'] },
      { status: 'not-sent', reason: 'rejected' },
    ],
  });
});

test('a stored turn is sent again with its files and context', async () => {
  const { client, requests } = await open();
  void client.sendAgain('t2');
  await act(() => until(() => expect(requests('send-message')).toHaveLength(1)));
  expect(contentsOf(requests('send-message')[0].body)).toEqual([
    'Look',
    expect.stringContaining('Hello'),
    's1',
    expect.stringContaining('Red shoes'),
  ]);
});

test('titles, what was seen and what became of a call come back', async () => {
  const { client, hooks } = await open();
  expect(hooks().conversations).toMatchObject([
    { key: 'c2', unresolved: true, unread: 0 },
    { key: 'c1', title: 'Plums' },
  ]);
  act(() => client.openConversation('c2'));
  expect(hooks().call).toMatchObject({ state: 'completed', result: { paid: true } });
});

test("another tab's lease is respected", async () => {
  const { client } = await open();
  act(() => client.openConversation('c3'));
  expect(await client.send('Hi')).toEqual({ held: 'other-tab' });
});
