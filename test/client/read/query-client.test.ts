import { environmentManager, keepPreviousData, onlineManager, QueryClient } from '@tanstack/react-query';
import { expect, onTestFinished, test } from 'vitest';
import { FOREVER, KEY, LOST_REQUEST, pass, READS_FAIL, setUp } from '../../support/chat.ts';

const keysOf = (queryClient) =>
  queryClient
    .getQueryCache()
    .getAll()
    .map(({ queryKey }) => queryKey);

test('queries are on the host’s client, keyed by backend and user, and polled by an observer', async () => {
  const queryClient = new QueryClient();
  await setUp({ queryClient, userId: 'ada' });
  const [query] = queryClient.getQueryCache().findAll({ queryKey: ['turnwise', 'travila:/api', 'ada'] });
  expect([query.queryKey.at(-1), query.getObserversCount(), query.state.status]).toEqual([KEY, 1, 'success']);
});

test('invalidating causes one read', async () => {
  const queryClient = new QueryClient();
  const t = await setUp({ queryClient });
  t.sim.sendAsOtherClient(KEY, 'Other');
  await queryClient.invalidateQueries({ queryKey: ['turnwise'] });
  expect([t.reads(), t.shown()]).toEqual([2, ['Other']]);
});

test('contact is the query’s error state, and stays lost while a first read is tried again', async () => {
  const queryClient = new QueryClient();
  const t = await setUp({ conversationKey: undefined, queryClient });
  t.sim.inject({ ...READS_FAIL, times: 1 });
  t.sim.inject({ type: 'slow', operation: 'read', ms: 3000 });
  t.client.openConversation(KEY);
  await pass();
  expect([t.now().contact, queryClient.getQueryCache().getAll()[0].state.error.cause]).toEqual([
    'lost',
    'unreachable',
  ]);
  await pass(2000);
  expect([queryClient.isFetching(), t.now().contact]).toEqual([1, 'lost']);
  await pass(3000);
  expect(t.now().contact).toBe('online');
});

test('Query’s signal ends the request of a conversation that is left', async () => {
  const signals = [];
  const readConversation = (key, { signal }) => new Promise(() => signals.push(signal));
  const t = await setUp({ extend: { readConversation } });
  t.client.newConversation();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

test('a host’s defaults change no outcome', async () => {
  const queries = {
    retry: 5,
    staleTime: Infinity,
    gcTime: 0,
    enabled: false,
    networkMode: 'online',
    refetchOnMount: false,
    refetchInterval: 1,
    placeholderData: keepPreviousData,
    initialData: {},
    select: () => 'selected',
    structuralSharing: () => 'shared',
    persister: () => 'persisted',
    notifyOnChangeProps: [],
    throwOnError: true,
  };
  onlineManager.setOnline(false);
  onTestFinished(() => onlineManager.setOnline(true));
  async function play(queryClient) {
    const t = await setUp({ queryClient });
    await t.send('One', 3000);
    t.sim.inject(READS_FAIL);
    await t.send('Two', 1000);
    t.sim.clearFaults();
    t.sim.inject(LOST_REQUEST);
    await t.send('Three', 30_000);
    t.close();
    return [t.seen, t.shown()];
  }
  const usual = await play(undefined);
  expect(usual[0].filter((status) => /completed|not-sent|unknown/.test(status))).toHaveLength(3);
  expect(await play(new QueryClient({ defaultOptions: { queries } }))).toEqual(usual);
});

test.each(['cancelQueries', 'resetQueries', 'invalidateQueries', 'clear'])(
  'the host’s %s() during the baseline read never makes a send use older data',
  async (method) => {
    const queryClient = new QueryClient();
    const t = await setUp({ queryClient });
    t.sim.sendAsOtherClient(KEY, 'yes');
    await pass(2000);
    t.sim.inject({ type: 'slow', operation: 'read', ms: 1000 });
    t.sim.inject(LOST_REQUEST);
    await t.send('yes');
    void queryClient[method]();
    await pass(40_000);
    expect([t.turn().status, t.turn().reason, t.sends()]).toEqual(['unknown', 'no-response', 1]);
  },
);

test('polling goes on after the host clears its cache', async () => {
  const queryClient = new QueryClient();
  const t = await setUp({ queryClient, sim: { runMs: 5000 } });
  await t.send('Hi', 1000);
  queryClient.clear();
  await pass(8000);
  expect([t.statuses(), t.shown()]).toEqual([['completed'], ['Hi', 're: Hi']]);
});

test('reset() removes that user’s queries, and no others', async () => {
  const queryClient = new QueryClient();
  queryClient.setQueryData(['todos'], []);
  const t = await setUp({
    queryClient,
    userId: 'ada',
    conversationKey: undefined,
    extend: { endSession: undefined },
  });
  await t.send('Hi', 3000);
  t.open({ userId: 'bob', conversationKey: KEY });
  await Promise.all([t.client.reset(), pass(100)]);
  expect(keysOf(queryClient).map((key) => key[2] ?? key[0])).toEqual(['todos', 'bob']);
});

test('two chats on one client each settle their own turns', async () => {
  const queryClient = new QueryClient();
  const t = await setUp({ queryClient, storage: 'memory' });
  const other = t.open();
  await t.send('One', 3000);
  await other.send('Two', 3000);
  expect([t.statuses(), other.statuses()]).toEqual([['completed'], ['completed']]);
});

test('in a Node program, where Query starts no interval, the client polls all the same', async () => {
  environmentManager.setIsServer(() => true);
  onTestFinished(() => environmentManager.setIsServer(() => false));
  const t = await setUp();
  await pass(61_000);
  expect(t.reads()).toBe(5);
  t.sim.script(FOREVER);
  await t.send('Hi', 6000);
  t.sim.cancel(KEY);
  await pass(1500);
  expect(t.statuses()).toEqual(['cancelled']);
  t.close();
  const before = t.reads();
  await pass(60_000);
  expect(t.reads()).toBe(before);
});

test('an idle conversation is read again at once after the host clears its cache', async () => {
  const queryClient = new QueryClient();
  const t = await setUp({ queryClient });
  await t.send('Hi', 3000);
  queryClient.clear();
  await pass();
  expect(t.shown()).toEqual(['Hi', 're: Hi']);
});

test.each([
  [true, 'not-sent'],
  [false, 'completed'],
])('under endless invalidation with cancelRefetch %s, a send ends as %s', async (cancelRefetch, status) => {
  const queryClient = new QueryClient();
  const t = await setUp({ queryClient });
  t.sim.inject({ type: 'slow', operation: 'read', ms: 300, times: Infinity });
  setInterval(() => queryClient.invalidateQueries({ queryKey: ['turnwise'] }, { cancelRefetch }), 250);
  await t.send('Hi', 40_000);
  expect(t.statuses()).toEqual([status]);
});
