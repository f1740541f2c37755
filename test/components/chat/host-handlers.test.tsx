import { fireEvent, screen } from '@testing-library/react';
import { StrictMode } from 'react';
import * as kit from 'turnwise';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LOST_REQUEST } from '../../support/chat.ts';
import { box, button, renderChat, say, statuses, type, wait } from '../../support/page.tsx';

const transfer = () => ({ files: [new File(['Hello'], 'note.txt')], types: ['Files'], getData: () => '' });
const count = (selector) => document.querySelectorAll(selector).length;
const pressEnter = () => (type('Hi'), fireEvent.keyDown(box(), { key: 'Enter' }));
const dropOn = (element) => fireEvent.drop(element, { dataTransfer: transfer() });
const sent = () => statuses().length > 0;
const attached = () => count('.turnwise-attachment') > 0;

/** Renders a chat from its parts, and gives `props` to the part called `name`. */
function renderParts(name, props, options) {
  const propsOf = (part) => (part === name ? props : {});
  const components = {
    TurnStatus: (own) => <kit.TurnStatusView {...own} {...propsOf('TurnStatusView')} />,
  };
  const View = (source) => (
    <kit.ChatProvider {...source} backend={{ ...source.backend, renameConversation: async () => {} }}>
      <kit.ChatRoot components={components} {...propsOf('ChatRoot')}>
        <kit.ConversationList {...propsOf('ConversationList')} />
        <kit.Transcript {...propsOf('Transcript')} />
        <kit.Welcome suggestions={['Why?']} {...propsOf('Welcome')} />
        <kit.Composer {...propsOf('Composer')} />
      </kit.ChatRoot>
    </kit.ChatProvider>
  );
  return renderChat({ View, ...options });
}

const ACTIONS = [
  { what: 'Enter', part: 'Composer', handler: 'onKeyDown', act: pressEnter, happened: sent },
  { what: 'Enter', part: 'Composer', handler: 'onKeyDownCapture', act: pressEnter, happened: sent },
  { what: 'Enter', part: 'Composer', handler: 'onSubmit', act: pressEnter, happened: sent },
  {
    what: 'a pasted file',
    part: 'Composer',
    handler: 'onPaste',
    act: () => fireEvent.paste(box(), { clipboardData: transfer() }),
    happened: attached,
  },
  {
    what: 'a dropped file',
    part: 'Composer',
    handler: 'onDrop',
    act: () => dropOn(box()),
    happened: attached,
  },
  {
    what: 'a dropped file',
    part: 'ChatRoot',
    handler: 'onDrop',
    act: () => dropOn(box()),
    happened: attached,
  },
  {
    what: 'a dropped file',
    part: 'Transcript',
    handler: 'onDrop',
    act: () => dropOn(screen.getByRole('region')),
    happened: attached,
  },
  {
    what: 'a suggestion',
    part: 'Welcome',
    handler: 'onClick',
    act: () => fireEvent.click(button('Why?')),
    happened: sent,
  },
  {
    what: '"Continue anyway"',
    part: 'TurnStatusView',
    handler: 'onClick',
    async prepare({ sim }) {
      sim.inject(LOST_REQUEST);
      await say('Hi', 90_000);
    },
    act: () => fireEvent.click(button('Continue anyway')),
    happened: () => count('[data-action=dismiss]') === 0,
  },
  {
    what: 'a new name',
    part: 'ConversationList',
    handler: 'onSubmit',
    async prepare() {
      await say('Hi', 10_000);
      fireEvent.click(button(/^Rename/));
      fireEvent.change(screen.getByRole('textbox', { name: 'Conversation name' }), {
        target: { value: 'Tea' },
      });
    },
    act: () => fireEvent.click(button('Save')),
    happened: () => count('.turnwise-conversation-form') === 0,
  },
];

describe.each(ACTIONS)('$what, with $handler on $part,', ({ part, handler, prepare, act, happened }) => {
  async function play(hostHandler) {
    const page = await renderParts(part, { [handler]: hostHandler });
    await prepare?.(page);
    act();
    await wait(1000);
    return happened();
  }

  test('does nothing after preventDefault()', async () => {
    expect(await play((event) => event.preventDefault())).toBe(false);
  });

  test("takes effect after the host's handler otherwise", async () => {
    const hostHandler = vi.fn();
    expect(await play(hostHandler)).toBe(true);
    expect(hostHandler).toHaveBeenCalledOnce();
  });
});

test.each(['drop', 'dragLeave'])('the drop overlay goes after a %s that the host handles', async (name) => {
  const prevent = (event) => event.preventDefault();
  await renderParts('ChatRoot', { onDrop: prevent, onDragLeave: prevent });
  fireEvent.dragOver(box(), { dataTransfer: transfer() });
  expect(count('.turnwise-drop')).toBe(1);
  fireEvent[name](box(), { dataTransfer: transfer() });
  expect(count('.turnwise-drop')).toBe(0);
});

test('a composer that is not a form, and has no root, still takes Enter and dropped files', async () => {
  const View = (source) => (
    <kit.ChatProvider {...source}>
      <kit.Composer render={<div />} />
    </kit.ChatProvider>
  );
  const { sends } = await renderChat({ View });
  pressEnter();
  await wait(1000);
  dropOn(box());
  await wait(1000);
  expect([sends(), attached()]).toEqual([1, true]);
});

test("Escape leaves the list open once the host's header has handled it", async () => {
  const header = <input aria-label="Search" onKeyDown={(event) => event.preventDefault()} />;
  await renderChat({ conversationList: true, header });
  fireEvent.click(button('Conversations'));
  fireEvent.keyDown(screen.getByRole('textbox', { name: 'Search' }), { key: 'Escape' });
  expect(button('Conversations')).toHaveAttribute('aria-expanded', 'true');
});

test('a ref with a clean-up is cleaned up, one without is given null, and React warns of neither', async () => {
  const warned = vi.spyOn(console, 'error');
  onTestFinished(() => warned.mockRestore());
  const held = new Set();
  function withCleanUp(element) {
    held.add(element);
    return () => held.delete(element);
  }
  const plain = vi.fn();
  const props = { ref: withCleanUp, render: <form ref={plain} /> };
  const { unmount } = await renderParts('Composer', props, { wrapper: StrictMode });
  expect([...held]).toEqual([box().form]);
  unmount();
  expect([[...held], plain.mock.lastCall, warned.mock.calls]).toEqual([[], [null], []]);
});
