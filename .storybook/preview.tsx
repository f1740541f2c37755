import type { Preview } from '@storybook/react-vite';
import 'turnwise/styles.css';

const preview: Preview = {
  tags: ['autodocs'],
  parameters: {
    a11y: { test: 'error' },
    layout: 'fullscreen',
    // A story reaches its state by playing, on the docs page too.
    docs: { story: { autoplay: true } },
  },
  decorators: [
    // The chat fills its container.
    (Story, { viewMode }) => (
      <div style={{ height: viewMode === 'docs' ? 380 : '100dvh' }}>
        <Story />
      </div>
    ),
  ],
};

export default preview;
