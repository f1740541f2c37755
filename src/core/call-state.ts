import type { PendingCall } from './conversation.ts';
import type { ToolCall } from './message.ts';

/** What this browser has done about one call. */
export interface CallRecord {
  conversationKey: string;
  runId: string;
  callId: string;
  name: string;
  /** `running` is written before the handler starts, so that nothing starts it again. */
  stage:
    'needs-approval' | 'needs-answer' | 'running' | 'abandoned' | 'answered' | 'submitted' | 'unconfirmed';
  result?: unknown;
  failed?: boolean;
  denied?: boolean;
  /** When its stage last changed, or its result was last submitted. */
  at: number;
  /** Submissions so far. */
  tries?: number;
}

/** It holds the person's word to the server, not a result. An approved call may go on to be a client tool's. */
export const isDecision = ({ stage, result }: CallRecord) =>
  result === undefined && (stage === 'answered' || stage === 'submitted' || stage === 'unconfirmed');

/** It says that some page is at work on the call. */
export const isUnderWay = (record: CallRecord) =>
  record.stage === 'running' || (record.stage === 'answered' && isDecision(record));

export const TOOL_STATES = [
  'requested',
  'needs-approval',
  'needs-answer',
  'running',
  'abandoned',
  'submitting',
  'completed',
  'failed',
  'denied',
  'unknown',
] as const;

/** What is known of a tool call. `abandoned`: its handler began in a page that has since closed. */
export type ToolState = (typeof TOOL_STATES)[number];

interface Facts {
  call: ToolCall;
  record: CallRecord | undefined;
  /** Present while the server waits for it. */
  pending: PendingCall | undefined;
  runActive: boolean;
  canDecide: boolean;
}

export function toolStateOf({ call, record, pending, runActive, canDecide }: Facts): ToolState {
  const stage = record?.stage;
  if (stage === 'running') return stage;
  if (pending) {
    if (pending.type === 'tool' && record && isDecision(record)) return 'requested';
    if (stage === 'answered' || stage === 'submitted') return 'submitting';
    if (pending.type === 'tool') return stage && stage !== 'unconfirmed' ? stage : 'requested';
    return !canDecide ? 'requested' : pending.type === 'approval' ? 'needs-approval' : 'needs-answer';
  }
  if (record?.denied && stage !== 'unconfirmed') return 'denied';
  // To the server, an error result may be a result like any other.
  if (record?.failed) return 'failed';
  if (call.status === 'completed' || call.status === 'failed') return call.status;
  if (record?.result !== undefined) return 'completed';
  return runActive ? 'requested' : 'unknown';
}
