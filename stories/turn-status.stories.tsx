import type { Meta, StoryObj } from '@storybook/react-vite';
import { play } from './scenario.tsx';
import { advance, fault, script, send, shows } from './steps.ts';

export default { title: 'Turn status' } satisfies Meta;

const ask = send('Can I change my flight to Friday?');
const loseRequest = fault('The request will be lost', { type: 'lost-request', operation: 'send' });
const finishRun = [shows('running'), advance(1_000)];

/** The request is on its way. */
export const Sending: StoryObj = play({
  steps: [
    fault('The request will be slow', { type: 'slow', operation: 'send', phase: 'request', ms: 1_000 }),
    ask,
    shows('sending'),
  ],
});

/** The server took the message, but its run has not been seen yet. */
export const Accepted: StoryObj = play({
  simulator: { startDelayMs: 1_000 },
  steps: [ask, shows('accepted')],
});

/** The server said that the message waits behind another run. */
export const Queued: StoryObj = play({
  simulator: { policy: 'queue' },
  mode: 'sync',
  chat: { policy: 'queue', sendWhileBusy: true },
  steps: [
    {
      name: 'Another device asks first',
      run: ({ sim, conversationKey }) =>
        sim.sendAsOtherClient(conversationKey, 'What is my baggage allowance?'),
    },
    ask,
    shows('queued'),
  ],
});

/** Its run is the active one. */
export const Running: StoryObj = play({ steps: [ask, shows('running')] });

/** Its run waits for a client tool or an approval. Here the synchronous response says so. */
export const NeedsAction: StoryObj = play({
  mode: 'sync',
  steps: [
    script('The agent will call a client tool', {
      rounds: [{ text: 'Let me look at your calendar.', calls: [{ name: 'read_calendar' }] }],
    }),
    ask,
    shows('running'),
    fault('Reads will be slow, so the response stays the latest news', {
      type: 'slow',
      operation: 'read',
      ms: 5_000,
      times: Infinity,
    }),
    advance(1_000),
    shows('needs-action'),
  ],
});

/** Evidence is missing, and the bounded wait is under way. */
export const Checking: StoryObj = play({ steps: [loseRequest, ask, shows('checking', 'no-response')] });

/** The wait is over, and the outcome cannot be established. */
export const Unknown: StoryObj = play({
  chat: { patienceMs: 400 },
  steps: [loseRequest, ask, shows('unknown', 'no-response')],
});

/** Its run completed and left a whole reply. Success has no badge. */
export const Completed: StoryObj = play({
  steps: [
    script('The agent will answer', { reply: 'Yes. There are seats on Friday at 09:40 and at 17:15.' }),
    ask,
    ...finishRun,
    shows('completed'),
  ],
});

/** Its run completed, but the reply is cut off, filtered or absent. */
export const Incomplete: StoryObj = play({
  steps: [
    script('The reply will be cut off', {
      reply: 'Yes. There are seats on Friday at',
      finishReason: 'length',
    }),
    ask,
    ...finishRun,
    shows('incomplete', 'cut-off'),
  ],
});

/** Its run failed. */
export const Failed: StoryObj = play({
  steps: [script('The run will fail', { status: 'failed' }), ask, ...finishRun, shows('failed')],
});

/** Its run was stopped. */
export const Cancelled: StoryObj = play({
  steps: [
    script('The agent will begin a reply', { partial: 'Yes. There are seats' }),
    ask,
    shows('running'),
    { name: 'The server cancels the run', run: ({ sim, conversationKey }) => sim.cancel(conversationKey) },
    shows('cancelled'),
  ],
});

/** The server gave up on its run. The kit never decides this by itself. */
export const TimedOut: StoryObj = play({
  steps: [script('The run will time out', { status: 'timed-out' }), ask, ...finishRun, shows('timed-out')],
});

/** The server refused the message, or it never left the browser. */
export const NotSent: StoryObj = play({
  steps: [
    fault('The server will answer 429', { type: 'http', operation: 'send', status: 429 }),
    ask,
    shows('not-sent', 'rate-limited'),
  ],
});
