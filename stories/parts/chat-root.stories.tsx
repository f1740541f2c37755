import type { Meta, StoryObj } from '@storybook/react-vite';
import { ChatRoot, Composer, Transcript } from 'turnwise';
import { sees } from '../support/actions.ts';
import { StoryRoot } from '../support/appearance.tsx';
import { answered } from '../support/content.ts';
import { onStage, scene, staged } from '../support/staged.tsx';

export default {
  title: 'Parts/ChatRoot',
  component: ChatRoot,
  decorators: [onStage],
  parameters: { height: 320, ...scene(answered()) },
  render: (args) => (
    <StoryRoot {...args}>
      <Transcript />
      <Composer />
    </StoryRoot>
  ),
  play: staged,
} satisfies Meta<typeof ChatRoot>;

type Story = StoryObj<typeof ChatRoot>;

export const Plain: Story = {};

/** `strings` replaces single strings of the locale. */
export const OwnWords: Story = {
  args: { strings: { placeholder: 'Ask about your trip' } },
  parameters: scene({ actions: [sees('[placeholder="Ask about your trip"]'), sees('[data-history=ready]')] }),
};
