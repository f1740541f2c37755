import { fireEvent, screen } from '@testing-library/react';
import { ExchangeView } from 'turnwise';
import { expect, test, vi } from 'vitest';
import { FOREVER, KEY, READS_FAIL } from '../support/chat.ts';
import { box, bubbles, button, renderChat, say, type, wait } from '../support/page.tsx';

const transcript = () => screen.getByRole('region', { name: 'Conversation' });

async function click(name, ms = 0) {
  fireEvent.click(button(name));
  await wait(ms);
}

test.each([{ isComposing: true }, { keyCode: 229 }])(
  'Enter with %o sends nothing, and the next Enter sends once',
  async (composing) => {
    const t = await renderChat();
    type('日本');
    fireEvent.compositionEnd(box());
    fireEvent.keyDown(box(), { key: 'Enter', ...composing });
    await wait(3000);
    expect([t.sends(), box().value]).toEqual([0, '日本']);
    fireEvent.keyDown(box(), { key: 'Enter' });
    await wait(3000);
    expect([t.sends(), box().value]).toEqual([1, '']);
  },
);

const compose = (value) => fireEvent.input(box(), { target: { value }, isComposing: true });

// Browsers end a composition when a script changes the value, and the next key then repeats its start.
test.each([
  ['before', () => compose('Hello仮名')],
  ['after', () => {}],
])('sent text stays in the box until a composition ends, with the last input %s it', async (_, lastInput) => {
  const t = await renderChat();
  type('Hello');
  fireEvent.keyDown(box(), { key: 'Enter' });
  compose('Helloか');
  await wait(3000);
  expect(box()).toHaveValue('Helloか');
  compose('Helloかな');
  lastInput();
  fireEvent.compositionEnd(box(), { target: { value: 'Hello仮名' } });
  expect(box()).toHaveValue('仮名');
  fireEvent.keyDown(box(), { key: 'Enter' });
  await wait(3000);
  expect([t.sends(), bubbles().at(-2)]).toEqual([2, 'user: 仮名']);
});

test('a composition that never ends leaves nothing behind a sent message', async () => {
  await renderChat();
  compose('Hello world');
  await click('Send', 3000);
  expect(box()).toHaveValue('');
  type('world');
  expect(box()).toHaveValue('world');
});

test('each conversation keeps its own draft', async () => {
  const t = await renderChat();
  const other = t.sim.createConversation();
  type('First');
  t.update({ conversationKey: other });
  expect(box()).toHaveValue('');
  type('Second');
  t.update();
  expect(box()).toHaveValue('First');
  t.update({ conversationKey: other });
  expect(box()).toHaveValue('Second');
});

test('a double click on a suggestion sends it once, and leaves the draft', async () => {
  const t = await renderChat({ greeting: 'Welcome', suggestions: ['Prices?'] });
  expect(transcript()).toHaveTextContent('Welcome');
  type('Mine');
  const suggestion = button('Prices?');
  fireEvent.click(suggestion);
  fireEvent.click(suggestion);
  await wait(5000);
  expect([t.sends(), bubbles(), box().value]).toEqual([
    1,
    ['user: Prices?', 'assistant: re: Prices?'],
    'Mine',
  ]);
});

test('a suggestion is held while the assistant is busy', async () => {
  const t = await renderChat({ suggestions: ['Prices?'] });
  t.sim.sendAsOtherClient(KEY, 'Elsewhere', FOREVER);
  await wait(20_000);
  t.sim.compact(KEY, 0);
  await wait(20_000);
  expect(button('Prices?')).toHaveAttribute('aria-disabled', 'true');
  await click('Prices?', 1000);
  expect(t.sends()).toBe(0);
  expect(
    screen.getByText(/once the assistant has finished/, { selector: '[aria-live] p' }),
  ).toBeInTheDocument();
});

test('a suggestion over the limit is held, and the limit is named', async () => {
  const t = await renderChat({ suggestions: ['Prices?'], maxMessageLength: 3 });
  await click('Prices?', 1000);
  expect(t.sends()).toBe(0);
  expect(screen.getByText(/limit of 3 characters/)).toBeInTheDocument();
});

test('a conversation that is loading, or cannot be loaded, is not shown as empty', async () => {
  const t = await renderChat();
  t.sim.inject(READS_FAIL);
  t.update({ conversationKey: t.sim.createConversation() });
  expect(transcript()).toHaveTextContent(/^Loading the conversation…$/);
  await wait(60_000);
  expect(transcript()).toHaveTextContent(/^This conversation couldn't be loaded.$/);
  t.sim.clearFaults();
  await click('Try now', 100);
  expect(transcript()).toHaveTextContent('How can I help?');
});

test.each([
  [
    'denied',
    (sim) => (sim.inject({ type: 'http', status: 403, operation: 'read' }), sim.createConversation()),
  ],
  ['vanished', () => 'gone'],
])('a %s conversation offers a new one, which keeps the draft', async (_, prepare) => {
  const t = await renderChat({ failure: ({ contact }) => `Help with ${contact}` });
  t.update({ conversationKey: prepare(t.sim) });
  await wait(100);
  type('Keep me');
  expect(screen.getByText('Help with denied')).toBeInTheDocument();
  await click('New conversation', 100);
  expect(box()).toHaveValue('Keep me');
  await click('Send', 5000);
  expect(bubbles()).toEqual(['user: Keep me', 'assistant: re: Keep me']);
});

test('the header and footer are always shown, and the failure slot only with a problem', async () => {
  const t = await renderChat({ header: 'Top', footer: 'Bottom', failure: <a href="/help">Help</a> });
  await say('Hi', 3000);
  expect(document.body).toHaveTextContent(/^Top.*Bottom/);
  expect(screen.queryByRole('link')).toBeNull();
  t.sim.script({ status: 'failed' });
  await say('Again', 3000);
  expect(screen.getByRole('link').closest('[data-turn-status]').dataset.turnStatus).toBe('failed');
});

test('a host can replace the exchange, the message and the status', async () => {
  const components = {
    Exchange: (props) => <ExchangeView {...props} render={<section aria-label="Mine" />} />,
    Message: ({ message }) => `[${message.role}]`,
    TurnStatus: ({ turn }) => `[${turn.status}]`,
  };
  await renderChat({ components });
  await say('Hi', 3000);
  expect(screen.getByRole('region', { name: 'Mine' })).toHaveTextContent('[user][assistant][completed]');
});

test("a host's markdown renderer draws replies, never questions", async () => {
  const Markdown = vi.fn(({ text }) => text.toUpperCase());
  await renderChat({ components: { Markdown } });
  await say('Hi', 3000);
  expect(bubbles()).toEqual(['user: Hi', 'assistant: RE: HI']);
});
