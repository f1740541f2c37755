import type { Message, Part } from 'turnwise';
import { reads, sees } from './actions.ts';
import type { Scene } from './staged.tsx';

export const QUESTION = 'Can I change my flight to Friday?';
export const REPLY = 'Yes. There are seats on Friday at 09:40 and at 17:15.';
export const HALF = 'Yes. There are seats on Friday at';
export const SUGGESTIONS = [QUESTION, 'Is a bag included?', 'How do I get to the hotel?'];

export const MARKDOWN = `## Flights on Friday

There are **two** with free seats. The morning one is *cheaper*, and [the fare rules](https://example.com/fares) allow one change.

| Flight | Leaves | Arrives | Extra cost |
| --- | --- | --- | ---: |
| TW 204 | 09:40 | 12:05 | €0 |
| TW 218 | 17:15 | 19:40 | €35 |

> A change closes two hours before departure.

- [x] Passport details
- [ ] Seat choice

To make the change yourself, call \`rebook\`:

\`\`\`ts
// Keeps the seat if it is free.
const booking = await rebook('K7Q2', { flight: 204, keepSeat: true });
\`\`\``;

/** For work that is to stay under way. */
export const forever = () => new Promise<never>(() => {});

export const refuse = () => Promise.reject(new Error('503 Service Unavailable'));

export const reply = (...parts: Part[]): Message => ({
  id: 'reply',
  sequence: '2',
  role: 'assistant',
  parts,
});

/** A conversation with one question and its reply, whose server answers what a reviewer types. */
export const answered = (text = REPLY): Scene => ({
  live: true,
  conversation: {
    history: [
      { role: 'user', text: QUESTION },
      { role: 'assistant', text },
    ],
  },
  actions: [reads(QUESTION)],
});

export const EMPTY: Scene = { live: true, conversation: null, actions: [sees('.turnwise-welcome')] };

export const LOADING: Scene = {
  faults: [{ type: 'slow', operation: 'read', ms: 1_000, times: Infinity }],
  actions: [sees('[data-history=loading]')],
};

/** Every read is answered with this status. */
export const refusedWith = (status: number, contact: 'denied' | 'lost'): Scene => ({
  faults: [{ type: 'http', operation: 'read', status, times: Infinity }],
  actions: [sees(`[data-contact=${contact}]`)],
});

/** The server compacts a history that is on screen, and keeps its last exchange. */
export const TRIMMED: Scene = {
  conversation: {
    history: [
      { role: 'user', text: 'Is a bag included?' },
      { role: 'assistant', text: 'Yes, one.' },
      { role: 'user', text: QUESTION },
      { role: 'assistant', text: REPLY },
    ],
  },
  actions: [
    reads(REPLY),
    ({ sim, conversationKey }) => sim.compact(conversationKey, 2),
    sees('.turnwise-trimmed'),
  ],
};
