import { isDecision, type CallRecord } from './call-record.ts';
import type { PendingCall } from '../conversation.ts';
import type { ToolCall } from '../message.ts';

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
