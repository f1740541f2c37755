import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useExternalStoreRuntime,
} from '@assistant-ui/react';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import { memo, useState } from 'react';
import remarkGfm from 'remark-gfm';
import './page.css';
import { definePeer, render } from './peer.js';

const PLUGINS = [remarkGfm];
const PARTS = { Text: memo(() => <MarkdownTextPrimitive remarkPlugins={PLUGINS} />) };
const convertMessage = (message) => message;
const onNew = async () => {};

export const messageComponents = (className) => ({
  UserMessage: () => (
    <MessagePrimitive.Root className={className}>
      <MessagePrimitive.Parts />
    </MessagePrimitive.Root>
  ),
  AssistantMessage: () => (
    <MessagePrimitive.Root className={className}>
      <MessagePrimitive.Parts components={PARTS} />
    </MessagePrimitive.Root>
  ),
});

/** The external store runtime is the one for a history that a server holds. */
export function defineAssistantUi(list) {
  let update;
  function Provider({ history, children }) {
    const [messages, setMessages] = useState(history);
    update = setMessages;
    const runtime = useExternalStoreRuntime({ messages, convertMessage, onNew });
    return <AssistantRuntimeProvider runtime={runtime}>{children}</AssistantRuntimeProvider>;
  }
  definePeer({
    convert: ({ id, role, text }) => ({ id, role, content: [{ type: 'text', text }] }),
    open: (history) =>
      render(
        <Provider history={history}>
          <ThreadPrimitive.Root className="chat">
            {list}
            <ComposerPrimitive.Root>
              <ComposerPrimitive.Input />
              <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
            </ComposerPrimitive.Root>
          </ThreadPrimitive.Root>
        </Provider>,
      ),
    append: (added) => update((messages) => [...messages, ...added]),
  });
}
