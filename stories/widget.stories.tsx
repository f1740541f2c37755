import type { Meta, StoryObj } from '@storybook/react-vite';
import { ChatWidget, useChatClient, type ChatClientOptions, type ChatWidgetProps } from 'turnwise';
import { sees } from './support/actions.ts';
import { useAppearance } from './support/appearance.tsx';
import { answered, SUGGESTIONS } from './support/content.ts';
import { onStage, scene, staged } from './support/staged.tsx';
import { WIDGETS } from './widget-cases.ts';

type Look = Omit<ChatWidgetProps, keyof ChatClientOptions | 'client'>;

function StagedWidget(props: Look) {
  return <ChatWidget {...useAppearance()} {...props} client={useChatClient()} />;
}

export default {
  title: 'Widget',
  component: ChatWidget,
  decorators: [onStage],
  args: { title: 'Travel help' },
  render: (args) => <StagedWidget {...args} />,
  // It is fixed to the window, so on the docs page each story needs a window of its own.
  parameters: { docs: { story: { inline: false, height: '560px' } } },
  play: staged,
} satisfies Meta<typeof ChatWidget>;

type Story = StoryObj<Look>;

/** The page stays usable beside the window. Escape closes it. */
export const Floating: Story = { parameters: scene(WIDGETS.open) };

/** Press it to open the chat. */
export const Launcher: Story = { parameters: scene(WIDGETS.closed) };

/** A reply came while it was closed. */
export const Badge: Story = { parameters: scene(WIDGETS.unread) };

/** As high as the window. */
export const SidePanel: Story = {
  args: { mode: 'panel', suggestions: SUGGESTIONS },
  parameters: scene(WIDGETS.welcome),
};

/** It fills its parent, and has no launcher. */
export const Inline: Story = { args: { mode: 'inline' }, parameters: scene(answered()) };

/** Up to 480 px, it covers the page and so is modal. */
export const Phone: Story = {
  // A docs page cannot narrow the window.
  tags: ['!autodocs'],
  globals: { viewport: { value: 'phone' } },
  parameters: {
    viewport: {
      disable: false,
      options: { phone: { name: 'Phone', styles: { width: '375px', height: '667px' } } },
    },
    ...scene({ ...WIDGETS.open, actions: [...WIDGETS.open.actions, sees('dialog:modal')] }),
  },
};
