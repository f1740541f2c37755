import type { Meta } from '@storybook/react-vite';
import {
  advance,
  disconnect,
  fault,
  otherDeviceSends,
  press,
  reads,
  reconnect,
  script,
  sees,
  send,
  sendAgain,
  serverHas,
  shows,
} from '../support/actions.ts';
import { QUESTION, REPLY } from '../support/content.ts';
import { CALLS, toolsAre, TOOLS } from '../support/tools.tsx';
import { playable } from './player.tsx';

export default { title: 'Scenarios', tags: ['!autodocs'] } satisfies Meta;

const simulator = { agent: () => ({ reply: REPLY }) };
const ask = send(QUESTION);

export const LostResponse = playable({
  intro: 'The server will take a message, but its answer will be lost on the way back.',
  simulator: { ...simulator, startDelayMs: 1_000, questionInGap: false },
  steps: [
    [
      'The request fails in the browser, yet the server has the message. The chat says only that it is checking.',
      fault({ type: 'lost-response', operation: 'send' }),
      ask,
      shows('checking', 'no-response'),
      serverHas('starting'),
    ],
    [
      'The message appears in the history, with a run behind it.',
      advance(1_000),
      shows('running'),
      serverHas('running'),
    ],
    [
      'The reply arrives. The message was sent once.',
      advance(1_000),
      shows('completed'),
      reads(REPLY),
      serverHas('completed'),
    ],
  ],
});

export const SupersededRun = playable({
  intro: 'This server reports only how its latest run ended, and two devices share the conversation.',
  simulator,
  steps: [
    ['The person asks, and the run begins.', ask, shows('running'), serverHas('running')],
    [
      'The run ends and another device asks, both between two reads. The chat has a reply, but no word of how its run ended.',
      advance(1_000),
      otherDeviceSends('Is a bag included?', { status: 'failed' }),
      shows('unknown', 'superseded'),
      serverHas('completed', 'running'),
    ],
    [
      'The other device’s run fails. The chat does not take that failure for its own.',
      advance(1_000),
      sees('[data-activity=idle]'),
      shows('unknown', 'superseded'),
      serverHas('completed', 'failed'),
    ],
  ],
});

export const Queued = playable({
  intro: 'This conversation queues a message that arrives during a run.',
  simulator: { ...simulator, policy: 'queue', queuedRunId: true },
  travila: { mode: 'sync' },
  chat: { policy: 'queue', sendWhileBusy: true },
  steps: [
    [
      'Another device asks first.',
      otherDeviceSends('Is a bag included?', { reply: 'Yes, one of up to 23 kg.' }),
      sees('[data-activity=active]'),
      serverHas('running'),
    ],
    [
      'The person asks too, and the server says that the message must wait.',
      ask,
      shows('queued'),
      serverHas('running', 'queued'),
    ],
    [
      'The first reply arrives, and the waiting message starts.',
      advance(1_000),
      shows('running'),
      serverHas('completed', 'running'),
    ],
    [
      'Its own reply arrives.',
      advance(1_000),
      shows('completed'),
      reads(REPLY),
      serverHas('completed', 'completed'),
    ],
  ],
});

export const CutOff = playable({
  intro: 'The model will reach its length limit in the middle of a sentence.',
  simulator,
  steps: [
    [
      'The person asks, and the run begins.',
      script({ reply: 'Yes. There are seats on', finishReason: 'length' }),
      ask,
      shows('running'),
      serverHas('running'),
    ],
    [
      'The run completes with half a reply. The chat keeps the words and says that they are cut off.',
      advance(1_000),
      shows('incomplete', 'cut-off'),
      serverHas('incomplete'),
    ],
    ['The person chooses to send it again.', sendAgain, shows('running'), serverHas('incomplete', 'running')],
    [
      'The second reply is whole. The first keeps its mark.',
      advance(1_000),
      shows('completed'),
      shows('incomplete', 'cut-off', 0),
      serverHas('incomplete', 'completed'),
    ],
  ],
});

export const Offline = playable({
  intro: 'The connection will drop before the person sends.',
  simulator,
  steps: [
    ['The browser goes offline.', disconnect('offline'), sees('[data-contact=lost]'), serverHas()],
    [
      'The person asks. The message never leaves, and its text stays on screen.',
      ask,
      shows('not-sent', 'offline'),
      serverHas(),
    ],
    [
      'The connection returns. Nothing is sent unasked.',
      reconnect,
      sees('[data-contact=online]'),
      shows('not-sent', 'offline'),
      serverHas(),
    ],
    ['The person chooses to send it again.', sendAgain, shows('running'), serverHas('running')],
    ['The reply arrives.', advance(1_000), shows('completed'), reads(REPLY), serverHas('completed')],
  ],
});

export const ToolLoop = playable({
  intro: 'The agent will call two of the host’s tools, one after the other. The second needs approval.',
  chat: { tools: TOOLS },
  steps: [
    [
      'The person asks, and the run begins.',
      script({
        rounds: [{ calls: [CALLS.calendar] }, { text: 'Friday morning is free.', calls: [CALLS.change] }],
        reply: 'Done. You now leave on Friday at 09:40.',
      }),
      ask,
      shows('running'),
    ],
    ['The first tool runs in this page, and its result goes back.', advance(1_000), toolsAre('completed')],
    [
      'The second call waits. Nothing runs until the person decides.',
      advance(1_000),
      toolsAre('completed', 'needs-approval'),
      shows('needs-action'),
    ],
    [
      'The person approves. The tool runs once.',
      press('[data-tool-state] [data-primary]'),
      toolsAre('completed', 'completed'),
    ],
    ['The reply arrives.', advance(1_000), shows('completed'), serverHas('completed')],
  ],
});
