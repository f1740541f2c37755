import { systemClock } from './clock.ts';
import type { SimulatorOptions } from './options.ts';
import type { SendRecord } from './records.ts';
import type { GenerationConfig } from './schemas.ts';
import type { RunScript, ScriptedCall } from './script.ts';
import { omitDefaults } from './wire.ts';
import type { Policy, RunEnding, WireMessage, WirePart, WireToolCall, WireToolResult } from './wire.ts';

/** A valid send that has reached the server. */
export interface Submission {
  record: SendRecord;
  parts: WirePart[];
  script: RunScript | undefined;
  override?: GenerationConfig | undefined;
}

export interface ToolCall {
  wire: WireToolCall;
  script: ScriptedCall;
  /** What the call waits for, or that it has its result. */
  state: 'approval' | 'client' | 'answered';
}

export interface Run {
  id: string;
  thread: Thread;
  submission: Submission;
  script: RunScript;
  /** False during `startDelayMs`, while state reads still look idle. */
  started: boolean;
  /** The index in the script of the next tool round. */
  nextRound: number;
  calls: ToolCall[];
  results: WireToolResult[];
  messages: WireMessage[];
  /** The `clientToolCursor`, and how many of the run's messages earlier synchronous responses held. */
  cursor: { token: string; offset: number };
  ending?: RunEnding;
  cancelTimer?: () => void;
  /** Synchronous requests waiting on this run. */
  waiters: Set<() => void>;
}

export interface Thread {
  key: string;
  user: string | undefined;
  title: string | undefined;
  policy: Policy;
  config: GenerationConfig;
  messages: WireMessage[];
  nextSequence: bigint;
  /** How many messages have ever been stored, including those compacted away. */
  storedCount: number;
  activitySequence: number;
  active: Run | undefined;
  runs: Map<string, Run>;
  queue: Submission[];
  lastRunStatus: string | undefined;
}

export type World = ReturnType<typeof createWorld>;

/** The simulated server's whole state, with its clock and its listeners. */
export function createWorld(options: SimulatorOptions) {
  const clock = options.clock ?? systemClock;
  const counters = { thread: 0, run: 0, message: 0, call: 0, send: 0, cursor: 0 };
  const listeners = new Set<() => void>();
  const changed = () => listeners.forEach((listener) => listener());
  return {
    options,
    threads: new Map<string, Thread>(),
    sends: [] as SendRecord[],
    scripts: [] as RunScript[],
    listeners,
    changed,
    nextId(kind: keyof typeof counters): string {
      counters[kind] += 1;
      return `${kind}-${counters[kind]}`;
    },
    /** Sets a timer that notifies the listeners once it has fired. Returns a function that cancels it. */
    after(ms: number, fn: () => void): () => void {
      // Real timers treat Infinity as zero.
      if (ms === Infinity) return () => {};
      return clock.setTimeout(() => {
        fn();
        changed();
      }, ms);
    },
  };
}

export function addThread(
  world: World,
  fields: { [K in 'key' | 'user' | 'title' | 'policy' | 'config']?: Thread[K] | undefined },
): Thread {
  let key = fields.key;
  if (key !== undefined && world.threads.has(key)) throw new Error(`Conversation "${key}" already exists.`);
  while (key === undefined || world.threads.has(key)) key = world.nextId('thread');
  const thread: Thread = {
    key,
    user: fields.user,
    title: fields.title,
    policy: fields.policy ?? world.options.policy ?? 'reject',
    config: fields.config ?? {},
    messages: [],
    nextSequence: BigInt(world.options.firstSequence ?? Number.MAX_SAFE_INTEGER),
    storedCount: 0,
    activitySequence: 0,
    active: undefined,
    runs: new Map(),
    queue: [],
    lastRunStatus: undefined,
  };
  world.threads.set(key, thread);
  return thread;
}

export type MessageFields = Omit<WireMessage, 'sequence' | 'messageId'>;

export function storeMessage(world: World, thread: Thread, fields: MessageFields): WireMessage {
  const message = omitDefaults({
    ...fields,
    content: fields.content?.map(omitDefaults),
    messageId: world.nextId('message'),
    sequence: String(thread.nextSequence),
  });
  // Past 2^53, these gaps make some neighbours equal as floats, which exposes a client that compares them as numbers.
  thread.nextSequence += thread.storedCount % 3 === 0 ? 4n : 2n;
  thread.storedCount += 1;
  thread.messages.push(message);
  return message;
}

/** Records an attempt, which counts as lost until the server does something with it. */
export function recordSend(
  world: World,
  fields: Pick<SendRecord, 'conversationKey' | 'text' | 'client' | 'turnId'>,
): SendRecord {
  const record: SendRecord = { id: world.nextId('send'), ...fields, outcome: 'lost', skippedFiles: [] };
  world.sends.push(record);
  return record;
}
