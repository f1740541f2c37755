import type { ConversationSummary, InterruptPolicy } from '../../core/backend.ts';
import type { RunReport, RunStatus } from '../../core/conversation.ts';
import { BackendError } from '../../core/failure.ts';
import { explanationIn } from '../http-errors.ts';
import { asString, type JsonObject } from '../json.ts';
import { parseBody, type ResponseBody } from '../parse-body.ts';
import type { Assumptions } from './assumptions.ts';
import { readMessages } from './read-messages.ts';
import { readPendingCalls } from './read-tools.ts';
import * as schemas from './schemas.ts';
import type { WireRunResponse } from './schemas.ts';

/** SUCCESS is left out on purpose: only tool statuses have that alias. */
const RUN_STATUSES = new Map<unknown, RunStatus>([
  ['AGENT_STATUS_COMPLETED', 'completed'],
  ['AGENT_STATUS_FAILED', 'failed'],
  ['AGENT_STATUS_CANCELLED', 'cancelled'],
  ['AGENT_STATUS_TIMED_OUT', 'timed-out'],
  ['AGENT_STATUS_QUEUED', 'queued'],
  ['AGENT_STATUS_ACTIVE', 'running'],
  ['AGENT_STATUS_AWAITING_CLIENT_TOOLS', 'needs-action'],
]);

export const readRunStatus = (status: unknown) => RUN_STATUSES.get(status);

const ERROR_FIELDS = ['error', 'errors', 'message', 'code', 'detail'];

/** Every field is optional, so an error body sent with 200 passes the schema and would look like an empty answer. */
export function throwIfErrorBody(wire: JsonObject, expectedFields: readonly string[]): void {
  const hasError = ERROR_FIELDS.some((field) => wire[field]);
  const hasAnswer = expectedFields.some((field) => wire[field] != null);
  if (!hasError || hasAnswer) return;
  const reason = explanationIn(wire) ?? 'no reason given';
  throw new BackendError('bad-response', `The server answered with an error: ${reason}`);
}

/** A send that was queued or ignored may be answered with the id of the run that was already active. */
export function markUncertainRunId(report: RunReport, policy: InterruptPolicy): RunReport {
  const policyMayHoldSend = policy === 'queue' || policy === 'ignore';
  const isUncertain = report.status ? report.status === 'queued' : policyMayHoldSend;
  return isUncertain ? { ...report, runId: undefined, possibleRunId: report.runId } : report;
}

/** Reads the answer to an asynchronous send. It is only a receipt, so any status but "queued" is ignored. */
export function readReceipt(wire: WireRunResponse): RunReport {
  throwIfErrorBody(wire, ['runId', 'status']);
  const isQueued = readRunStatus(wire.status) === 'queued';
  return { runId: wire.runId || undefined, status: isQueued ? 'queued' : undefined };
}

/** Reads the answer to a synchronous send, or to a synchronous submission of tool results. */
export function readRunReport(wire: WireRunResponse, assumptions: Assumptions): RunReport {
  throwIfErrorBody(wire, ['runId', 'status']);
  const runId = wire.runId || undefined;
  const status = readRunStatus(wire.status);
  const messages = readMessages(wire.messages ?? [], assumptions)
    // A message without a sequence cannot be placed in the history. The next read brings it.
    .filter((message) => message.sequence !== '0')
    .filter((message) => message.runId === undefined || message.runId === runId)
    .map((message) => (message.role === 'assistant' ? { ...message, runId } : message));
  return {
    runId,
    status: wire[assumptions.interruptedKey] === true ? 'cancelled' : status,
    messages: status === 'queued' ? undefined : messages,
    pending: status === 'needs-action' ? readPendingCalls(wire.pendingClientTools) : undefined,
    cursor: wire.clientToolCursor || undefined,
    detail: explanationIn(wire.error) ?? explanationIn(wire.failureReason),
  };
}

export function readConversationList(body: ResponseBody, { threadKeys }: Assumptions): ConversationSummary[] {
  const wire = parseBody(schemas.threads, body);
  throwIfErrorBody(wire, ['threads']);
  return (wire.threads ?? []).flatMap((thread) => {
    const key = asString(thread[threadKeys.id]);
    return key === undefined ? [] : { key, title: asString(thread[threadKeys.title]) };
  });
}
