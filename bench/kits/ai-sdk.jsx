import { useChat } from '@ai-sdk/react';
import { memo } from 'react';
import { Streamdown } from 'streamdown';
import './ai-sdk.css';
import './page.css';
import { definePeer, render } from './peer.js';
import { TextBox } from './text-box.jsx';

const Message = memo(({ message: { role, parts } }) => (
  <div className="message">
    {parts.map(({ text }, index) =>
      role === 'user' ? (
        <p key={index}>{text}</p>
      ) : (
        <Streamdown key={index} mode="static">
          {text}
        </Streamdown>
      ),
    )}
  </div>
));

let update;
function Chat({ history }) {
  const { messages, setMessages } = useChat({ messages: history });
  update = setMessages;
  return (
    <div className="chat">
      <div className="scroller from-end">
        <div>
          {messages.map((message) => (
            <Message key={message.id} message={message} />
          ))}
        </div>
      </div>
      <TextBox />
    </div>
  );
}

definePeer({
  convert: ({ id, role, text }) => ({ id, role, parts: [{ type: 'text', text }] }),
  open: (history) => render(<Chat history={history} />),
  append: (added) => update((messages) => [...messages, ...added]),
});
