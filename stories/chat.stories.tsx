import type { Meta, StoryObj } from '@storybook/react-vite';
import { expect, fn, waitFor } from 'storybook/test';
import { Chat } from 'turnwise';
import { fault, reads, sees } from './support/actions.ts';
import type { ChatLook } from './support/appearance.tsx';
import { answered, EMPTY, LOADING, MARKDOWN, refusedWith, SUGGESTIONS } from './support/content.ts';
import { onStage, scene, staged, StagedChat } from './support/staged.tsx';
import { sceneOf } from './turns/cases.ts';

/** The stage makes the client, so a control for one of its options would do nothing. */
const CLIENT_OPTIONS = [
  'client',
  'backend',
  'conversationKey',
  'userId',
  'storage',
  'patienceMs',
  'sendTimeoutMs',
  'requestTimeoutMs',
  'polling',
  'maxMessageLength',
  'allowDismiss',
  'policy',
  'sendWhileBusy',
  'tools',
  'attachments',
  'upload',
  'context',
  'visible',
];

export default {
  title: 'Chat',
  component: Chat,
  argTypes: Object.fromEntries(
    CLIENT_OPTIONS.map((name) => [name, { control: false as const, table: { category: 'Client' } }]),
  ),
  decorators: [onStage],
  render: (args) => <StagedChat {...(args as ChatLook)} />,
  play: staged,
} satisfies Meta<typeof Chat>;

type Story = StoryObj<ChatLook>;

/** A simulated agent answers whatever you send. */
export const Welcome: Story = {
  args: { greeting: 'How can I help with your trip?', suggestions: SUGGESTIONS },
  parameters: scene(EMPTY),
};

export const Markdown: Story = {
  parameters: scene({ ...answered(MARKDOWN), actions: [sees('table'), sees('pre')] }),
};

/** `header`, `footer` and `failure` hold the host's own content. */
export const Slots: Story = {
  args: {
    header: <strong>Travel assistant</strong>,
    footer: <a href="https://example.com/privacy">Privacy notice</a>,
    failure: <a href="https://example.com/support">Contact support</a>,
  },
  parameters: scene(sceneOf('failed')),
  async play(context) {
    await staged(context);
    for (const text of ['Travel assistant', 'Privacy notice', 'Contact support']) {
      await expect(context.canvas.getByText(text)).toBeVisible();
    }
  },
};

/** `onFeedback` adds thumbs to each reply. */
export const Feedback: Story = {
  args: { onFeedback: fn() },
  parameters: scene(answered()),
  async play(context) {
    await staged(context);
    const [up] = context.canvas.getAllByRole('button', { pressed: false });
    await context.userEvent.click(up!);
    await waitFor(() => expect(up).toHaveAttribute('aria-pressed', 'true'));
    await expect(context.args.onFeedback).toHaveBeenCalledWith(expect.objectContaining({ rating: 'up' }));
  },
};

/** The history has not been read yet, so the chat does not claim that it is empty. */
export const Loading: Story = { parameters: scene(LOADING) };

/** The server refuses the person's credentials. */
export const Denied: Story = { parameters: scene(refusedWith(403, 'denied')) };

/** The server no longer has the conversation. */
export const VanishedConversation: Story = { parameters: scene(refusedWith(404, 'denied')) };

/** Reads fail, and what was read before stays on screen. */
export const LostContact: Story = {
  parameters: scene({
    ...answered(),
    actions: [
      reads('09:40'),
      fault({ type: 'lost-request', operation: 'read', times: Infinity }),
      sees('[data-contact=lost]'),
      reads('09:40'),
    ],
  }),
};
