import { Chat, useChatClient } from 'turnwise';

export function ChatCard() {
  const client = useChatClient();
  return (
    <section className="card chat" aria-labelledby="chat">
      <header>
        <h2 id="chat">
          Scripted agent <small>on a simulated server</small>
        </h2>
        <button type="button" onClick={() => client.newConversation({ keepDraft: true })}>
          Start over
        </button>
      </header>
      <Chat client={client} />
    </section>
  );
}
