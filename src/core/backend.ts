import type { ConversationState, RunReport } from './conversation.ts';

/** What the server does with a message that arrives while a run is active. */
export type InterruptPolicy = 'reject' | 'interrupt' | 'queue' | 'ignore';

export interface CallOptions {
  /** Aborts at the time limit, and when the chat closes or its user changes. */
  signal: AbortSignal;
}

export interface ReadOptions extends CallOptions {
  /** What this method last returned. Return it again if nothing has changed. */
  previous?: ConversationState;
}

/** Settings for a conversation that the kit created. */
export interface ConversationSetup {
  policy: InterruptPolicy;
}

export interface OutgoingMessage {
  /** Tag the message or its run with this, where the server can keep it. */
  turnId: string;
  text: string;
  policy: InterruptPolicy;
}

/**
 * A server that runs agents. Ids are opaque. Methods fail by throwing `BackendError`, and never repeat a
 * request that may have taken effect.
 */
export interface Backend {
  /** Names the service. Stored records are kept under it, so it must not change between visits. */
  id: string;
  /** How long to wait for `send`, unless the host says. Default 30,000 ms. */
  sendTimeoutMs?: number;

  createConversation(options: CallOptions & { title: string }): Promise<{ key: string }>;
  /** Runs before a send to a conversation that the kit created, until it succeeds. Must be safe to repeat. */
  setUpConversation?(key: string, setup: ConversationSetup, options: CallOptions): Promise<void>;
  /** Submits a message once. Resolving means that the server took it. */
  send(key: string, message: OutgoingMessage, options: CallOptions): Promise<RunReport>;
  readConversation(key: string, options: ReadOptions): Promise<ConversationState>;

  /** Looks one run up. Its answer is direct evidence, even after newer runs. */
  readRun?(key: string, runId: string, options: CallOptions): Promise<RunReport>;
  /** Finds the newest run tagged with a turn's id. Finding none proves nothing. */
  findRun?(key: string, turnId: string, options: CallOptions): Promise<RunReport | undefined>;
}
