import { keepPreviousData, QueryClient } from '@tanstack/react-query';
import { act, render } from '@testing-library/react';
import { StrictMode } from 'react';
import { ChatProvider, createChatClient, useConversationState, useConversations } from 'turnwise';
import { travila } from 'turnwise/travila';
import { expect, test } from 'vitest';
import { KEY, READS_FAIL, startServer } from '../support/chat.ts';
import { renderChat, wait } from '../support/page.tsx';

/** Renders a component that records what it reads of the hook at each render. */
async function watch(read, props = {}) {
  const renders = [];
  function Probe() {
    renders.push(read(useConversationState()));
    return null;
  }
  const View = (given) => (
    <ChatProvider {...given}>
      <Probe />
    </ChatProvider>
  );
  return {
    ...(await renderChat({ View, wrapper: StrictMode, ...props })),
    renders,
    last: () => renders.at(-1),
  };
}

test('it is an ordinary query result, and adds no request', async () => {
  const t = await watch((result) => ({ ...result }));
  expect(t.last()).toMatchObject({
    status: 'success',
    data: { messages: [] },
    error: null,
    isFetching: false,
  });
  expect(t.reads()).toBe(1);

  t.sim.sendAsOtherClient(KEY, 'Other');
  t.sim.inject({ type: 'slow', operation: 'read', ms: 100 });
  void t.last().refetch();
  await wait(10);
  expect(t.last().isFetching).toBe(true);
  await wait(100);
  expect(t.last().data).toMatchObject({ messages: [{ role: 'user' }], activeRun: { id: 'run-1' } });

  t.sim.inject(READS_FAIL);
  await wait(2000);
  expect(t.last()).toMatchObject({
    status: 'error',
    error: { cause: 'unreachable' },
    data: { messages: [{}] },
  });
});

test('a component that reads only `data` is not rendered by unchanged reads', async () => {
  const t = await watch(({ data }) => data);
  const count = t.renders.length;
  await wait(61_000);
  expect([t.reads(), t.renders.length]).toEqual([5, count]);
});

test('without a conversation it is disabled', async () => {
  const t = await watch(({ status, fetchStatus }) => [status, fetchStatus], { conversationKey: undefined });
  expect([t.last(), t.reads()]).toEqual([['pending', 'idle'], 0]);
});

const keepingData = () =>
  new QueryClient({ defaultOptions: { queries: { placeholderData: keepPreviousData } } });
const shared = keepingData();

test.each([
  ['the kit’s QueryClient', () => undefined],
  ['one QueryClient of the host’s', () => shared],
  ['a QueryClient for each user', keepingData],
])('on %s, no render gives one user’s history or list to the next', async (_, queryClientOf) => {
  const { fetch } = startServer();
  const renders = [];
  function Probe({ user }) {
    const { data } = useConversationState();
    const { conversations } = useConversations();
    renders.push({ user, text: JSON.stringify([data, conversations]) });
    return null;
  }
  function chatOf(user) {
    const parts = [{ type: 'text', text: `history of ${user}` }];
    const backend = {
      ...travila({ baseUrl: '/api', fetch }),
      readConversation: async () => ({ messages: [{ id: 'm', sequence: '1', role: 'user', parts }] }),
      listConversations: async () => [{ key: KEY, title: `list of ${user}` }],
    };
    return (
      <ChatProvider backend={backend} userId={user} conversationKey={KEY} queryClient={queryClientOf()}>
        <Probe user={user} />
      </ChatProvider>
    );
  }
  const view = render(chatOf('ada'));
  await wait(10);
  expect(renders.at(-1).text).toMatch(/history of ada.*list of ada/);
  view.rerender(chatOf('bob'));
  await wait(10);
  expect(renders.at(-1).text).toMatch(/history of bob.*list of bob/);
  expect(renders.filter(({ user, text }) => user === 'bob' && text.includes('ada'))).toEqual([]);
});

test('a sign-out takes the history away at once, while the session is still being ended', async () => {
  const { sim, fetch } = startServer();
  sim.sendAsOtherClient(KEY, 'Private');
  const backend = {
    ...travila({ baseUrl: '/api', fetch }),
    endSession: () => new Promise((end) => setTimeout(end, 5000)),
  };
  const client = createChatClient({ backend, conversationKey: KEY, storage: 'memory' });
  const Probe = () => JSON.stringify(useConversationState().data ?? null);
  const { container } = render(
    <ChatProvider client={client}>
      <Probe />
    </ChatProvider>,
  );
  await wait(10);
  expect(container).toHaveTextContent('Private');
  act(() => void client.reset());
  await wait(10);
  expect(container).toHaveTextContent('null');
});
