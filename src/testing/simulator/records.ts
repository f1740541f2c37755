import type { Fault } from './faults.ts';
import type { JsonObject, Policy, WireMessage } from './wire.ts';

export type SendOutcome =
  | 'lost'
  | 'refused'
  | 'ignored'
  | 'queued'
  | 'starting'
  | 'running'
  | 'needs-action'
  | 'completed'
  | 'incomplete'
  | 'failed'
  | 'cancelled'
  | 'timed-out';

/** What really became of one attempt to send. The simulator updates it in place. */
export interface SendRecord {
  id: string;
  conversationKey: string;
  text: string;
  client: 'caller' | 'other';
  /** The `Idempotency-Key` header. It is only recorded: nothing is de-duplicated. */
  turnId?: string | undefined;
  runId?: string;
  /** The `messageId` of the question, once it is stored. */
  questionId?: string;
  outcome: SendOutcome;
  /** Ids of the stored files that the run went without. */
  skippedFiles: string[];
}

export interface RequestRecord {
  operation: string;
  headers: Record<string, string>;
  /** The parsed body; undefined if it was not a JSON object. */
  body: JsonObject | undefined;
  fault?: Fault;
}

/** A call that waits for `decide`. */
export interface Approval {
  toolCallId: string;
  runId: string;
  name: string;
  arguments: JsonObject;
}

/** All that the server knows of a conversation, as plain JSON. */
export interface ConversationSnapshot {
  key: string;
  policy: Policy;
  messages: WireMessage[];
  /** The run in progress, even while state reads still look idle. */
  activeRun: { runId: string; sendId: string; phase: SendOutcome } | null;
  queue: SendRecord[];
  lastRunStatus: string | null;
  sends: SendRecord[];
}
