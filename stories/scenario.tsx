import type { StoryObj } from '@storybook/react-vite';
import { Chat, createChatClient, type ChatClientOptions } from 'turnwise';
import { createManualClock, createSimulator, type SimulatorOptions } from 'turnwise/testing';
import { travila } from 'turnwise/travila';

/** A simulator's set-up, and the steps that lead from it to the state on show. */
export interface Scenario {
  simulator?: Omit<SimulatorOptions, 'clock'>;
  mode?: 'async' | 'sync';
  chat?: Partial<ChatClientOptions>;
  steps: Step[];
}

export interface Step {
  name: string;
  run: (stage: Stage, canvas: HTMLElement) => unknown;
}

export type Stage = ReturnType<typeof createStage>;

const A_DAY_MS = 86_400_000;

/** The server's clock is frozen and the kit's patience is long, so nothing moves between steps. */
export function createStage({ simulator, mode, chat }: Scenario) {
  const clock = createManualClock();
  const sim = createSimulator({ ...simulator, clock });
  const conversationKey = sim.createConversation();
  const client = createChatClient({
    backend: travila({ baseUrl: '/simulator', fetch: sim.fetch, mode }),
    conversationKey,
    storage: 'memory',
    patienceMs: A_DAY_MS,
    sendTimeoutMs: A_DAY_MS,
    requestTimeoutMs: A_DAY_MS,
    polling: { fastMs: 50, steadyMs: 200, idleMs: 1_000 },
    ...chat,
  });
  return { clock, sim, conversationKey, client };
}

/** A story that plays the scenario in the real `<Chat>`. */
export function play(scenario: Scenario): StoryObj {
  return {
    loaders: [() => ({ stage: createStage(scenario) })],
    render: (_, { loaded }) => <Chat client={(loaded.stage as Stage).client} />,
    async play({ loaded, canvasElement, step }) {
      for (const { name, run } of scenario.steps) {
        await step(name, async () => void (await run(loaded.stage as Stage, canvasElement)));
      }
    },
  };
}
