import { act, render } from '@testing-library/react';
import { Profiler } from 'react';
import { Chat, ChatProvider, Composer, MessageView } from 'turnwise';
import { travila } from 'turnwise/travila';
import { expect, test, vi } from 'vitest';
import { FOREVER, startServer } from '../support/chat.ts';
import { say, type, wait } from '../support/page.tsx';

const PICTURE = {
  type: 'CONTENT_PART_TYPE_IMAGE_BASE64',
  content: 'AAAA',
  metadata: { mimeType: 'image/png' },
};

/** A chat on 10,000 messages that counts commits, and names each message and paragraph that it renders. */
async function open(extend = {}) {
  localStorage.clear();
  const server = startServer();
  const history = Array.from({ length: 10_000 }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    text: `Message ${index}`,
    parts: index > 9_990 ? [PICTURE] : [],
  }));
  const key = server.sim.createConversation({ history });
  const [messages, paragraphs, commits] = [[], [], vi.fn()];
  const Message = (props) => (
    <Profiler id="message" onRender={() => messages.push(props.message.parts[0].text)}>
      <MessageView {...props} />
    </Profiler>
  );
  const p = (props) => (paragraphs.push(props.children), (<p {...props} />));
  render(
    <Profiler id="chat" onRender={commits}>
      <Chat
        backend={{ ...travila({ baseUrl: '/api', fetch: server.fetch }), ...extend }}
        conversationKey={key}
        components={{ Message }}
        markdown={{ components: { p } }}
      />
    </Profiler>,
  );
  await wait(100);
  const first = { messages: [...messages], paragraphs: [...paragraphs] };
  const forget = () => ((messages.length = paragraphs.length = 0), commits.mockClear());
  forget();
  return { ...server, key, first, messages, paragraphs, commits, forget };
}

test('opening parses only the markdown that is drawn, and then a keystroke or an unchanged read draws no message', async () => {
  const t = await open();
  expect(t.first.paragraphs).toContain('Message 9999');
  expect(t.first.paragraphs.length).toBeLessThan(20);
  const reads = t.reads();
  await wait(31_000);
  expect([t.reads() - reads, t.commits.mock.calls.length]).toEqual([2, 0]);
  type('a');
  expect([t.commits.mock.calls.length, t.messages]).toEqual([1, []]);
});

test("a host's `render` function for the composer still sees each keystroke", async () => {
  localStorage.clear();
  const { container } = render(
    <ChatProvider backend={travila({ baseUrl: '/api', fetch: startServer().fetch })}>
      <Composer render={(props, { draft }) => <form {...props} title={draft} />} />
    </ChatProvider>,
  );
  for (const text of ['a', 'ab']) {
    type(text);
    expect(container.querySelector('form')).toHaveAttribute('title', text);
  }
});

test('a new reply draws no earlier message again, pictures included', async () => {
  const t = await open();
  t.sim.sendAsOtherClient(t.key, 'Hi');
  await wait(16_000);
  expect(new Set(t.messages)).toEqual(new Set(['Hi', 're: Hi']));
});

test('a streamed token draws only the last block of its reply', async () => {
  let write;
  const streamRun = (key, runId, { onText }) =>
    new Promise(() => (write = (text) => onText({ messageId: 'm', text })));
  const t = await open({ streamRun });
  t.sim.script(FOREVER);
  await say('Hi', 2_000);
  act(() => write('One.\n\nTwo.\n\nThr'));
  await wait(100);
  t.forget();
  act(() => write('ee.'));
  await wait(100);
  expect(t.paragraphs).toEqual(['Three.']);
  expect(t.messages.filter((text) => text.startsWith('Message'))).toEqual([]);
});
