import { fireEvent, render, screen } from '@testing-library/react';
import { Announcer, ChatProvider, ChatRoot, MessageView } from 'turnwise';
import { travila } from 'turnwise/travila';
import { expect, test, vi } from 'vitest';
import { KEY, startServer } from '../../support/chat.ts';
import { button, wait } from '../../support/page.tsx';

const TEXT = { type: 'text', text: 'A **reply**' };
const article = () => screen.getByRole('article');
const spoken = () => document.querySelector('[aria-live]').textContent;
const pressed = () => screen.queryAllByRole('button', { pressed: true }).map((each) => each.dataset.rating);

async function show(parts, options = {}) {
  const message = { id: 'm1', sequence: '1', role: 'assistant', parts };
  render(
    <ChatProvider backend={travila({ baseUrl: '/api', fetch: startServer().fetch })} conversationKey={KEY}>
      <ChatRoot {...options}>
        <MessageView message={message} />
        <Announcer />
      </ChatRoot>
    </ChatProvider>,
  );
  await wait(1);
  return message;
}

async function click(name) {
  fireEvent.click(button(name));
  await wait();
}

test('"Copied" is said only once the clipboard has taken the markdown', async () => {
  await show([{ type: 'reasoning', text: 'Hm' }, TEXT]);
  const writeText = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 500)));
  vi.stubGlobal('navigator', { clipboard: { writeText } });
  await click('Copy reply');
  expect([writeText.mock.calls, spoken()]).toEqual([[['A **reply**']], '']);
  await wait(500);
  expect(spoken()).toBe('Copied');
});

test.each([
  ['is missing', undefined],
  ['refuses', { writeText: () => Promise.reject(new Error('No')) }],
])('a clipboard that %s is never said to have copied', async (_, clipboard) => {
  await show([TEXT]);
  vi.stubGlobal('navigator', { clipboard });
  await click('Copy reply');
  expect(spoken()).toBe("Couldn't copy");
  expect(article()).toHaveTextContent("Couldn't copy");
});

test('a rating reaches the host, and can be changed and taken back', async () => {
  const onFeedback = vi.fn();
  const message = await show([TEXT], { onFeedback });
  const shown = [];
  for (const name of ['Good reply', 'Bad reply', 'Bad reply']) shown.push((await click(name), pressed()));
  expect(shown).toEqual([['up'], ['down'], []]);
  expect(onFeedback.mock.calls).toEqual(
    ['up', 'down', undefined].map((rating) => [{ rating, message, conversationKey: KEY }]),
  );
});

test('a rating that the host rejects is not shown as given, and can be tried again', async () => {
  await show([TEXT], { onFeedback: vi.fn().mockRejectedValueOnce(new Error('No')) });
  await click('Good reply');
  expect([pressed(), spoken()]).toEqual([[], "We can't confirm that your rating was saved."]);
  await click('Good reply');
  expect(pressed()).toEqual(['up']);
  expect(article()).not.toHaveTextContent('rating');
});

test("the host's actions follow Copy, and there are no thumbs without a callback", async () => {
  await show([TEXT], { messageActions: ({ id }) => <button>Share {id}</button> });
  expect(screen.getAllByRole('button')).toEqual([button('Copy reply'), button('Share m1')]);
});

test('reasoning is collapsed until it is opened', async () => {
  await show([{ type: 'reasoning', text: 'Thinking' }, TEXT]);
  expect(screen.queryByText('Thinking')).toBeNull();
  fireEvent.click(screen.getByText('Reasoning'));
  await wait(10);
  expect(screen.getByText('Thinking')).toBeVisible();
});

test('each source is cited once with its real host, and an unsafe address is no link', async () => {
  const source = { type: 'source', url: 'https://www.example.com/a', title: 'Guide' };
  await show([TEXT, source, source, { type: 'source', url: 'javascript:void 0', title: 'Odd' }]);
  expect(screen.getAllByRole('listitem').map((each) => each.textContent.trim())).toEqual([
    '1 Guide example.com',
    '2 Odd',
  ]);
  expect(screen.getByRole('link')).toHaveAttribute('href', source.url);
});

test('a data part is drawn by name; an unknown name or a renderer that throws leaves a note', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const dataParts = { order: ({ id }) => <p>Order {id}</p>, broken: (data) => data.missing.field };
  const parts = ['order', 'broken', 'other', 'constructor'].map((name) => ({
    type: 'data',
    name,
    data: { id: 7 },
  }));
  await show([...parts, TEXT], { dataParts });
  expect(article()).toHaveTextContent(/^Order 7.*A reply$/);
  expect(screen.getAllByText("Part of this message can't be shown here.")).toHaveLength(3);
});
