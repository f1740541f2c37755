import { fireEvent } from '@testing-library/react';
import { Profiler, StrictMode } from 'react';
import { expect, test, vi } from 'vitest';
import { FOREVER, KEY, LOST_REQUEST } from '../../support/chat.ts';
import { box, bubbles, renderChat, say, statuses, type, wait } from '../../support/page.tsx';

async function readsIn(t, ms) {
  const before = t.reads();
  await wait(ms);
  return t.reads() - before;
}

function setVisibility(state) {
  vi.spyOn(document, 'visibilityState', 'get').mockReturnValue(state);
  fireEvent(document, new Event('visibilitychange', { bubbles: true }));
}

test('StrictMode runs one poll loop, and a header changed after mount is on the next request', async () => {
  const t = await renderChat({ wrapper: StrictMode, headers: { Authorization: 'old' } });
  expect(await readsIn(t, 61_000)).toBe(4);
  t.update({ headers: { Authorization: 'new' } });
  const before = t.sim.requests.length;
  await say('Hi', 3000);
  expect(t.sim.requests[before].headers.authorization).toBe('new');
  expect([statuses(), t.sends()]).toEqual([['completed'], 1]);
});

test('inline props reset nothing', async () => {
  const t = await renderChat({ conversationKey: undefined });
  t.sim.script(FOREVER);
  await say('Hi');
  type('Next');
  const [bubble, before] = [document.querySelector('[data-role]'), t.reads()];
  for (let n = 0; n < 5; n++) t.update();
  await wait(1);
  expect([statuses(), box().value, t.reads()]).toEqual([['running'], 'Next', before]);
  expect(bubble).toBeInTheDocument();
});

test.each([
  ['idle', {}],
  ['running', FOREVER],
])('an unchanged read draws nothing while %s', async (_, script) => {
  const onRender = vi.fn();
  const wrapper = (props) => <Profiler id="chat" onRender={onRender} {...props} />;
  const t = await renderChat({ wrapper });
  t.sim.script(script);
  await say('Hi', 5000);
  // The reply's announcement leaves the page.
  await wait(10_000);
  expect(onRender).toHaveBeenCalled();
  onRender.mockClear();
  expect(await readsIn(t, 60_000)).toBeGreaterThan(3);
  expect(onRender).not.toHaveBeenCalled();
});

test('a hidden tab reads only while a turn holds the send, and at once on return', async () => {
  const t = await renderChat({ sim: { runMs: 5000 } });
  await say('Hi');
  setVisibility('hidden');
  await wait(8000);
  expect(statuses()).toEqual(['completed']);
  expect(await readsIn(t, 120_000)).toBe(0);
  const before = t.reads();
  setVisibility('visible');
  await wait(1);
  expect(t.reads()).toBe(before + 1);
  expect(await readsIn(t, 31_000)).toBe(2);
});

test.each([[['focus']], [['offline', 'online']]])('the events %j cause a read at once', async (events) => {
  const t = await renderChat();
  const before = t.reads();
  for (const name of events) fireEvent(window, new Event(name));
  await wait(1);
  expect(t.reads()).toBe(before + 1);
});

test('when the user changes with a read in flight, nothing of the first is shown or sent', async () => {
  const as = (userId) => ({ userId, headers: { Authorization: userId } });
  const t = await renderChat(as('a'));
  t.sim.sendAsOtherClient(KEY, 'History of A');
  await wait(2000);
  t.sim.inject({ type: 'slow', operation: 'read', ms: 2000 });
  await say('Question of A');
  type('Draft of A');
  t.update({ ...as('b'), conversationKey: t.sim.createConversation() });
  await wait(30_000);
  expect([bubbles(), box().value, t.sends()]).toEqual([[], '', 0]);
  const asB = t.sim.requests.filter(({ headers }) => headers.authorization === 'b');
  expect(asB).not.toEqual([]);
  expect(asB.map(({ body }) => body.conversationKey)).not.toContain(KEY);
  t.update();
  await wait(5000);
  expect([statuses(), box().value]).toEqual([['not-sent'], 'Draft of A']);
});

test('storage can change while mounted, and stepping down clears what was stored', async () => {
  const t = await renderChat({ storage: 'memory' });
  t.sim.inject(LOST_REQUEST);
  await say('Question');
  type('Draft');
  const holders = async (storage) => {
    t.update({ storage });
    await wait(1000);
    const texts = [localStorage, sessionStorage].map((area) => Object.values(area).join());
    return texts.map((text) => ['Question', 'Draft'].filter((word) => text.includes(word)).length);
  };
  expect(await holders('memory')).toEqual([0, 0]);
  expect(await holders('local')).toEqual([2, 0]);
  expect(await holders('tab')).toEqual([0, 2]);
  expect(await holders('memory')).toEqual([0, 0]);
  expect([statuses(), box().value]).toEqual([['checking'], 'Draft']);
});
