import { act, fireEvent, render, screen } from '@testing-library/react';
import { createRef } from 'react';
import { ChatWidget } from 'turnwise';
import { travila } from 'turnwise/travila';
import { expect, test, vi } from 'vitest';
import { KEY, LOST_REQUEST } from '../../support/chat.ts';
import { box, button, renderChat, say, statuses, type, wait } from '../../support/page.tsx';

const renderWidget = (props) => renderChat({ View: ChatWidget, ...props });
const isOpen = () => screen.queryByRole('dialog', { name: 'Chat' }) !== null;
const press = (name) => fireEvent.click(button(name));
const badge = () => screen.queryByRole('img', { name: /^Unread/ })?.textContent;

test('the launcher opens it, and Escape closes it, returns focus and keeps the draft', async () => {
  const onOpenChange = vi.fn();
  await renderWidget({ onOpenChange });
  expect(isOpen()).toBe(false);

  press('Open chat');
  expect(box()).toHaveFocus();
  type('Half a thought');
  fireEvent.keyDown(box(), { key: 'Escape' });
  expect(isOpen()).toBe(false);
  expect(button('Open chat')).toHaveFocus();

  press('Open chat');
  expect(box()).toHaveValue('Half a thought');
  expect(onOpenChange.mock.calls).toEqual([[true], [false], [true]]);
});

test.each([{ isComposing: true }, { keyCode: 229 }])(
  'Escape with %o ends a composition, and closes neither the list nor the widget',
  async (composing) => {
    await renderWidget({ conversationList: true });
    press('Open chat');
    fireEvent.keyDown(box(), { key: 'Escape', ...composing });
    press('Conversations');
    fireEvent.keyDown(button('Conversations'), { key: 'Escape', ...composing });
    expect([isOpen(), button('Conversations').getAttribute('aria-expanded')]).toEqual([true, 'true']);
  },
);

test('with `open`, a press only asks, and the host decides', async () => {
  const onOpenChange = vi.fn();
  const { update } = await renderWidget({ open: false, onOpenChange });
  press('Open chat');
  expect(isOpen()).toBe(false);

  update({ open: true });
  press('Close chat');
  expect(isOpen()).toBe(true);

  update({ open: false });
  expect(isOpen()).toBe(false);
  expect(onOpenChange.mock.calls).toEqual([[true], [false]]);
});

test('the next page finds it open, and leaves focus where it is', async () => {
  const { fetch, unmount } = await renderWidget();
  press('Open chat');
  unmount();
  render(<ChatWidget backend={travila({ baseUrl: '/api', fetch })} conversationKey={KEY} />);
  await wait(1);
  expect(isOpen()).toBe(true);
  expect(document.body).toHaveFocus();
});

test('its ref opens and closes it', async () => {
  const ref = createRef();
  await renderWidget({ ref });
  act(() => ref.current.open());
  expect(isOpen()).toBe(true);
  act(() => ref.current.close());
  expect(isOpen()).toBe(false);
});

test.each([
  ['a reply', 'completed', []],
  ['a turn that needs attention', 'unknown', [LOST_REQUEST]],
])('%s that comes while it is closed is unread until it is opened', async (_, status, faults) => {
  const onUnreadChange = vi.fn();
  const { sim } = await renderWidget({ onUnreadChange });
  faults.forEach(sim.inject);
  press('Open chat');
  await say('Hello');
  press('Close chat');
  expect(badge()).toBeUndefined();

  await wait(30_000);
  expect([statuses(), badge()]).toEqual([[status], '1']);

  press('Open chat');
  await wait(1);
  press('Close chat');
  expect(badge()).toBeUndefined();
  expect(onUnreadChange.mock.calls).toEqual([[1], [0]]);
});

test('inline, it has no launcher and no dialog, and a reply is never unread', async () => {
  const onUnreadChange = vi.fn();
  await renderWidget({ mode: 'inline', onUnreadChange });
  await say('Hello', 30_000);
  expect(statuses()).toEqual(['completed']);
  expect(document.querySelector('dialog, .turnwise-launcher')).toBeNull();
  expect(onUnreadChange).not.toHaveBeenCalled();
});
