import { createFaults, type Fault } from './faults.ts';
import { inspectThread, listApprovals } from './inspect.ts';
import { abortable, transmit } from './api/network.ts';
import type { SimulatorOptions } from './options.ts';
import type { Approval, ConversationSnapshot, RequestRecord, SendRecord } from './records.ts';
import { admitSend, finishRun, resumeRun } from './runs/lifecycle.ts';
import type { RunScript } from './script.ts';
import { compactThread, seedThread, type ConversationSeed } from './seed.ts';
import { answerCall, releaseCall } from './runs/tools.ts';
import {
  errorResponse,
  parseJsonObject,
  textParts,
  type ExchangeRequest,
  type ExchangeResponse,
  type Policy,
} from './wire.ts';
import { createWorld, recordSend, type Thread } from './world.ts';

const MAX_REQUESTS = 4000;

/** An in-memory Travila server. Its functions can be passed around unbound. */
export interface Simulator {
  /** Serves a request. The operation is the last segment of its path. */
  handle: (request: Request) => Promise<Response>;
  /** `handle` in the shape of `fetch`. Relative addresses work. */
  fetch: (input: Request | URL | string, init?: RequestInit) => Promise<Response>;
  /** `handle` without the cost of `Request` and `Response`. */
  exchange: (request: ExchangeRequest) => Promise<ExchangeResponse>;
  /** Adds a conversation and returns its key. */
  createConversation: (seed?: ConversationSeed) => string;
  /** Changes a conversation's interrupt policy. */
  setPolicy: (key: string, policy: Policy) => void;
  /** Gives a script to each of the caller's next valid sends. A send uses its script up even if the policy refuses it. */
  script: (...scripts: RunScript[]) => void;
  /** Arms a fault. A request meets at most one, the oldest that matches. */
  inject: (fault: Fault) => void;
  /** Disarms every fault. */
  clearFaults: () => void;
  /** Sends from elsewhere: subject to the policy, but not to faults or to `script`. */
  sendAsOtherClient: (key: string, text: string, script?: RunScript) => SendRecord;
  /** Cancels the run in progress, if it is `runId` or none is named. Says whether it did. */
  cancel: (key: string, runId?: string) => boolean;
  /** Answers an approval. Says whether it was still waiting. */
  decide: (key: string, toolCallId: string, approved: boolean, reason?: string) => boolean;
  /** The calls that wait for `decide`. */
  approvals: (key: string) => Approval[];
  /** Replaces all but the newest `keep` messages with a system summary. */
  compact: (key: string, keep: number) => void;
  /** What became of every attempt to send, kept up to date. */
  readonly sends: readonly SendRecord[];
  /** The newest 4,000 requests, lost ones included. */
  readonly requests: readonly RequestRecord[];
  /** A copy of what the server knows of a conversation. */
  inspect: (key: string) => ConversationSnapshot;
  /** The keys of all conversations. */
  conversations: () => string[];
  /** Calls the listener after any change. Returns a function that unsubscribes. */
  subscribe: (listener: () => void) => () => void;
  /** Whether no conversation has a run that is starting, active or queued. */
  quiet: () => boolean;
}

/** Creates a deterministic simulator of the Travila conversation API. */
export function createSimulator(options: SimulatorOptions = {}): Simulator {
  const world = createWorld(options);
  const faults = createFaults();
  const requests: RequestRecord[] = [];

  function threadOf(key: string): Thread {
    const thread = world.threads.get(key);
    if (!thread) throw new Error(`No conversation "${key}". Add it with createConversation({ key }).`);
    return thread;
  }

  function updateThread<T>(key: string, apply: (thread: Thread) => T): T {
    const result = apply(threadOf(key));
    world.changed();
    return result;
  }

  function exchange({ operation, headers, body, signal }: ExchangeRequest): Promise<ExchangeResponse> {
    if (signal?.aborted) return Promise.reject(signal.reason as Error);
    const request: RequestRecord = { operation, headers, body: parseJsonObject(body) };
    const fault = faults.take(operation);
    if (fault) request.fault = fault;
    requests.push(request);
    if (requests.length > MAX_REQUESTS) requests.shift();
    // Listeners hear of a request when it is served or dropped. This one is delayed, so tell them now too.
    if (fault?.type === 'slow' && fault.phase === 'request') world.changed();
    const response = transmit(world, request);
    return signal ? abortable(response, signal) : response;
  }

  async function handle(request: Request): Promise<Response> {
    const headers: Record<string, string> = {};
    request.headers.forEach((value, name) => {
      headers[name] = value;
    });
    const operation = new URL(request.url).pathname.split('/').pop() ?? '';
    const response =
      request.method === 'POST'
        ? await exchange({ operation, headers, body: await request.text(), signal: request.signal })
        : errorResponse(405, 'Every operation is a POST.');
    return new Response(response.status === 204 ? null : response.body, response);
  }

  return {
    handle,
    exchange,
    async fetch(input, init) {
      const absolute = typeof input === 'string' ? new URL(input, 'http://simulator.invalid') : input;
      return handle(new Request(absolute, init));
    },
    createConversation(seed = {}) {
      const { key } = seedThread(world, seed);
      world.changed();
      return key;
    },
    setPolicy(key, policy) {
      threadOf(key).policy = policy;
      world.changed();
    },
    script(...scripts) {
      world.scripts.push(...scripts);
    },
    inject: (fault) => faults.add(fault),
    clearFaults: () => faults.clear(),
    sendAsOtherClient: (key, text, script) =>
      updateThread(key, (thread) => {
        const record = recordSend(world, { conversationKey: key, text, client: 'other' });
        admitSend(world, thread, { record, parts: textParts(text), script });
        return record;
      }),
    cancel: (key, runId) =>
      updateThread(key, ({ active }) => {
        if (!active || (runId !== undefined && runId !== active.id)) return false;
        finishRun(world, active, 'cancelled');
        return true;
      }),
    decide: (key, toolCallId, approved, reason = 'Denied.') =>
      updateThread(key, ({ active }) => {
        const call = active?.calls.find(({ wire, state }) => wire.id === toolCallId && state === 'approval');
        if (!active || !call) return false;
        if (approved) releaseCall(world, active, call);
        else answerCall(world, active, call, { error: reason });
        resumeRun(world, active);
        return true;
      }),
    approvals: (key) => listApprovals(threadOf(key)),
    compact: (key, keep) => updateThread(key, (thread) => compactThread(world, thread, keep)),
    sends: world.sends,
    requests,
    inspect: (key) => inspectThread(world, threadOf(key)),
    conversations: () => [...world.threads.keys()],
    subscribe(listener) {
      world.listeners.add(listener);
      return () => {
        world.listeners.delete(listener);
      };
    },
    // Sends are queued only behind an active run, so the queues need no check.
    quiet: () => [...world.threads.values()].every((thread) => !thread.active),
  };
}
