import type { Meta, StoryObj } from '@storybook/react-vite';
import {
  ActivityLine,
  Announcer,
  Composer,
  ContactBanner,
  Transcript,
  useComposer,
  useTranscript,
  type Message,
} from 'turnwise';
import { reads, script, send, shows } from './support/actions.ts';
import { StoryRoot, useAppearance } from './support/appearance.tsx';
import { answered, REPLY } from './support/content.ts';
import { onStage, scene, staged, StagedChat } from './support/staged.tsx';

export default {
  title: 'Levels of use',
  decorators: [onStage],
  parameters: scene(answered()),
  play: staged,
} satisfies Meta;

/** One component. */
export const ChatAsItIs: StoryObj = { render: () => <StagedChat /> };

/** The same parts inside `ChatProvider` and `ChatRoot`, here with the composer first. */
export const PartsRearranged: StoryObj = {
  render: () => (
    <StoryRoot>
      <p className="story-bar">Ask about your trip</p>
      <Composer />
      <ActivityLine />
      <ContactBanner />
      <Transcript />
      <Announcer />
    </StoryRoot>
  ),
};

const textOf = (message: Message) =>
  message.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');

function OwnChat() {
  const { exchanges } = useTranscript();
  const { draft, setDraft, send, held } = useComposer();
  return (
    <div className="story-plain" dir={useAppearance().dir}>
      {exchanges.map(({ key, question, replies, turn }) => (
        <div key={key} data-turn-status={turn?.status}>
          {question && <p>&gt; {textOf(question)}</p>}
          {replies.map((reply) => (
            <p key={reply.id}>{textOf(reply)}</p>
          ))}
          {turn && <p>[{turn.status}]</p>}
        </div>
      ))}
      <form onSubmit={(event) => (event.preventDefault(), void send())}>
        <input aria-label="Message" value={draft} onChange={({ target }) => setDraft(target.value)} />
        <button className="story-button" aria-disabled={held !== undefined}>
          Send
        </button>
      </form>
    </div>
  );
}

/** The host's own markup inside `ChatProvider`, with none of the kit's parts or styles. */
export const HooksAlone: StoryObj = {
  parameters: scene({
    actions: [
      reads(REPLY),
      script({ durationMs: 0, reply: 'Yes, one.' }),
      send('Is a bag included?'),
      shows('completed'),
    ],
  }),
  render: () => <OwnChat />,
};
