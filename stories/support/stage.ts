import {
  BackendError,
  createChatClient,
  type Backend,
  type ChatClient,
  type ChatClientOptions,
  type ChatStorage,
  type FailureCause,
} from 'turnwise';
import {
  createManualClock,
  createSimulator,
  type ConversationSeed,
  type Fault,
  type ManualClock,
  type Simulator,
  type SimulatorOptions,
} from 'turnwise/testing';
import { travila, type TravilaOptions } from 'turnwise/travila';
import { perform, type Action } from './actions.ts';

/** A simulated server, and a real client that talks to it. */
export interface Setup {
  simulator?: Omit<SimulatorOptions, 'clock'>;
  /** The conversation on screen. With `null`, the first send creates one. */
  conversation?: ConversationSeed | null;
  travila?: Pick<TravilaOptions, 'mode' | 'profileId' | 'maxResponseBytes'>;
  /** Offers the simulator's approvals, which Travila has no operations for. */
  approvals?: boolean;
  /** Changes the backend, for what the simulator cannot say. */
  backend?: (simulated: Backend, sim: Simulator) => Backend;
  chat?: Partial<ChatClientOptions>;
  /** Armed before the first request. */
  faults?: Fault[];
  /** What happened in a page that closed before this one opened. Its actions have no screen to look at. */
  earlier?: readonly Action[];
  /** Runs the server on the real clock, so that it answers what a reviewer types. */
  live?: boolean;
}

export interface Stage {
  clock: ManualClock;
  sim: Simulator;
  link: { failure?: FailureCause };
  conversationKey: string;
  options: ChatClientOptions;
  client: ChatClient;
}

const A_DAY_MS = 86_400_000;

const approvalsOf = (sim: Simulator): TravilaOptions['approvals'] => ({
  list: (key) => Promise.resolve(sim.approvals(key).map((call) => ({ ...call, id: call.toolCallId }))),
  decide: (key, { callId, approved, text }) => Promise.resolve(sim.decide(key, callId, approved, text)),
});

/** Keeps records from one client to the next, but not the bytes of files. */
function createStorage(): ChatStorage {
  const records = new Map<string, string>();
  return {
    keys: () => [...records.keys()],
    get: (key) => records.get(key) ?? null,
    set: (key, value) => void records.set(key, value),
    remove: (key) => void records.delete(key),
    subscribe: () => () => {},
  };
}

/** The server's clock is frozen and the client's patience is long, so nothing moves between actions. */
export function createStage(setup: Setup): Stage {
  const clock = createManualClock();
  const sim = createSimulator({ ...setup.simulator, clock: setup.live ? undefined : clock });
  const conversationKey = 'trip';
  if (setup.conversation !== null) sim.createConversation({ ...setup.conversation, key: conversationKey });
  setup.faults?.forEach(sim.inject);

  const approvals = setup.approvals ? approvalsOf(sim) : undefined;
  const simulated = travila({ baseUrl: '/simulator', fetch: sim.fetch, approvals, ...setup.travila });
  const backend = setup.backend?.(simulated, sim) ?? simulated;
  const link: Stage['link'] = {};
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
    storage: setup.earlier ? createStorage() : 'memory',
    patienceMs: A_DAY_MS,
    sendTimeoutMs: A_DAY_MS,
    requestTimeoutMs: A_DAY_MS,
    polling: { fastMs: 40, steadyMs: 150, idleMs: 300 },
    ...setup.chat,
  };
  return { clock, sim, link, conversationKey, options, client: createChatClient(options) };
}

/** Plays `earlier` with a client of its own. Call it before the stage's client starts. */
export async function playEarlier({ earlier }: Setup, stage: Stage) {
  if (!earlier) return;
  const client = createChatClient(stage.options);
  const close = client.start();
  await perform(earlier, { ...stage, client }, document.createElement('div')).finally(close);
}
