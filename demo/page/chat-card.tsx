import { useState } from 'react';
import { Chat, useChatClient, type Feedback } from 'turnwise';
import { ANSWERS } from '../answers.ts';

export function ChatCard() {
  const client = useChatClient();
  const [rating, setRating] = useState<Feedback['rating']>();
  return (
    <section className="card chat" aria-labelledby="chat">
      <Chat
        client={client}
        conversationList
        header={
          <div className="chat-title">
            <h2 id="chat">
              Scripted agent <small>on a simulated server</small>
            </h2>
            <button type="button" onClick={() => client.newConversation({ keepDraft: true })}>
              Start over
            </button>
          </div>
        }
        greeting="Hello. What shall we try?"
        suggestions={[...ANSWERS.keys()]}
        onFeedback={(feedback) => setRating(feedback.rating)}
        footer={
          rating
            ? `The page got your thumbs ${rating}. It goes no further.`
            : 'Replies come from a script, not a model.'
        }
      />
    </section>
  );
}
