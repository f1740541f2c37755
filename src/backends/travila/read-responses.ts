import type * as z from 'zod/mini';
import type { InterruptPolicy } from '../../core/backend.ts';
import type { ConversationState, RunReport, RunStatus } from '../../core/conversation.ts';
import { BackendError } from '../../core/failure.ts';
import type { Message } from '../../core/message.ts';
import { explanationIn } from '../http.ts';
import type { Assumptions } from './assumptions.ts';
import { readMessages } from './read-messages.ts';
import { readPending } from './read-tools.ts';
import type * as schemas from './schemas.ts';

/** There is no SUCCESS among run statuses: that alias is for tools alone. */
const RUN_STATUSES = new Map<unknown, RunStatus>([
  ['AGENT_STATUS_COMPLETED', 'completed'],
  ['AGENT_STATUS_FAILED', 'failed'],
  ['AGENT_STATUS_CANCELLED', 'cancelled'],
  ['AGENT_STATUS_TIMED_OUT', 'timed-out'],
  ['AGENT_STATUS_QUEUED', 'queued'],
  ['AGENT_STATUS_ACTIVE', 'running'],
  ['AGENT_STATUS_AWAITING_CLIENT_TOOLS', 'needs-action'],
]);

const ERROR_FIELDS = ['error', 'errors', 'message', 'code', 'detail'];

/** Every field is optional, so an error sent with 200 would otherwise pass for an empty answer. */
export function refuseBareError(wire: Record<string, unknown>, expected: readonly string[]) {
  if (ERROR_FIELDS.some((field) => wire[field]) && expected.every((field) => wire[field] == null)) {
    throw new BackendError(
      'bad-response',
      `The server answered with an error: ${explanationIn(wire) ?? 'no reason given'}`,
    );
  }
}

export function readState(
  wire: z.infer<typeof schemas.state>,
  assumptions: Assumptions,
  known: (Message | undefined)[],
): ConversationState {
  refuseBareError(wire, ['messageHistory', 'activeRunning', 'lastRunStatus']);
  return {
    messages: readMessages(wire.messageHistory ?? [], assumptions, known),
    // An `activeRunId` can outlast its run.
    activeRun: wire.activeRunning ? { id: wire.activeRunId || undefined } : undefined,
    lastRunStatus: RUN_STATUSES.get(wire.lastRunStatus),
  };
}

/** It is not known whose run id a queued or ignored send is answered with. */
export function doubtRunId(report: RunReport, policy: InterruptPolicy): RunReport {
  const mayNotRun = report.status ? report.status === 'queued' : policy === 'queue' || policy === 'ignore';
  return mayNotRun ? { ...report, runId: undefined, possibleRunId: report.runId } : report;
}

/** An asynchronous send is only a receipt, whatever else comes with it. */
export function readReceipt(wire: z.infer<typeof schemas.runResponse>): RunReport {
  refuseBareError(wire, ['runId', 'status']);
  const queued = RUN_STATUSES.get(wire.status) === 'queued';
  return { runId: wire.runId || undefined, status: queued ? 'queued' : undefined };
}

export function readRunReport(
  wire: z.infer<typeof schemas.runResponse>,
  assumptions: Assumptions,
): RunReport {
  refuseBareError(wire, ['runId', 'status']);
  const runId = wire.runId || undefined;
  const status = RUN_STATUSES.get(wire.status);
  const messages = readMessages(wire.messages ?? [], assumptions)
    // One without a sequence has no place in the history; the next read brings it.
    .filter((message) => message.sequence !== '0' && (message.runId ?? runId) === runId)
    .map((message) => (message.role === 'assistant' ? { ...message, runId } : message));
  return {
    runId,
    status: wire[assumptions.interruptedKey] === true ? 'cancelled' : status,
    messages: status === 'queued' ? undefined : messages,
    pending: status === 'needs-action' ? readPending(wire.pendingClientTools) : undefined,
    cursor: wire.clientToolCursor || undefined,
    detail: explanationIn(wire.error) ?? explanationIn(wire.failureReason),
  };
}
