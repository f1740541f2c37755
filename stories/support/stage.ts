import {
  BackendError,
  createChatClient,
  type Backend,
  type ChatClientOptions,
  type FailureCause,
} from 'turnwise';
import {
  createManualClock,
  createSimulator,
  type ConversationSeed,
  type Fault,
  type SimulatorOptions,
} from 'turnwise/testing';
import { travila } from 'turnwise/travila';

/** A simulated server, and a real client that talks to it. */
export interface Setup {
  simulator?: Omit<SimulatorOptions, 'clock'>;
  /** The conversation on screen. With `null`, the first send creates one. */
  conversation?: ConversationSeed | null;
  travila?: { mode?: 'async' | 'sync'; profileId?: string };
  /** Changes the backend, for what the simulator cannot say. */
  backend?: (simulated: Backend) => Backend;
  chat?: Partial<ChatClientOptions>;
  /** Armed before the first request. */
  faults?: Fault[];
  /** Runs the server on the real clock, so that it answers what a reviewer types. */
  live?: boolean;
}

export type Stage = ReturnType<typeof createStage>;

const A_DAY_MS = 86_400_000;

/** The server's clock is frozen and the client's patience is long, so nothing moves between actions. */
export function createStage(setup: Setup) {
  const clock = createManualClock();
  const sim = createSimulator({ ...setup.simulator, clock: setup.live ? undefined : clock });
  const conversationKey = 'trip';
  if (setup.conversation !== null) sim.createConversation({ ...setup.conversation, key: conversationKey });
  setup.faults?.forEach(sim.inject);

  const simulated = travila({ baseUrl: '/simulator', fetch: sim.fetch, ...setup.travila });
  const backend = setup.backend?.(simulated) ?? simulated;
  const link: { failure?: FailureCause } = {};
  const overLink = <Result>(request: () => Promise<Result>) =>
    link.failure ? Promise.reject(new BackendError(link.failure, 'The request did not leave.')) : request();

  const options: ChatClientOptions = {
    backend: {
      ...backend,
      createConversation: (...args) => overLink(() => backend.createConversation(...args)),
      send: (...args) => overLink(() => backend.send(...args)),
      readConversation: (...args) => overLink(() => backend.readConversation(...args)),
    },
    conversationKey: setup.conversation === null ? undefined : conversationKey,
    storage: 'memory',
    patienceMs: A_DAY_MS,
    sendTimeoutMs: A_DAY_MS,
    requestTimeoutMs: A_DAY_MS,
    polling: { fastMs: 40, steadyMs: 150, idleMs: 300 },
    ...setup.chat,
  };
  return { clock, sim, link, conversationKey, options, client: createChatClient(options) };
}
