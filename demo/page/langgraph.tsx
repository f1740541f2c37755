import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Chat } from 'turnwise';
import { langgraph } from 'turnwise/langgraph';
import 'turnwise/styles.css';
import type { Graph } from '../langgraph-demo.ts';
import './demo.css';

/** Written in when the page is bundled. */
declare const GRAPH: Graph;

const SUGGESTIONS = [
  'Count slowly',
  "What's the weather?",
  'Refund my order',
  'Book a table',
  'Throw an error',
];

const { baseUrl, assistantId, scripted } = GRAPH;
const patienceMs = Number(new URLSearchParams(location.search).get('patienceMs'));

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <div className="page alone">
      <header className="masthead">
        <h1>Turnwise</h1>
        <p>On the LangGraph server at {baseUrl}. Try Stop, or reload in the middle of a reply.</p>
      </header>
      <main>
        <section className="card chat" aria-label="Chat">
          <Chat
            backend={langgraph({ baseUrl, assistantId })}
            patienceMs={patienceMs > 0 ? patienceMs : undefined}
            conversationList
            header={<h2>{scripted ? 'Scripted graph' : assistantId}</h2>}
            suggestions={scripted ? SUGGESTIONS : undefined}
            footer={scripted ? 'The server is real. Replies come from a script, not a model.' : undefined}
          />
        </section>
      </main>
    </div>
  </StrictMode>,
);
