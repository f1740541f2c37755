import type { CallOptions } from '../../core/backend.ts';
import type { RunReport } from '../../core/conversation.ts';
import { explanationIn, parseJson } from '../http.ts';
import type { Run } from './schemas.ts';
import { isLive, isResume, type End, type Thread } from './thread.ts';

/** The run that is executing, or else the next to. */
export const liveRunOf = ({ runs }: Thread): Run | undefined =>
  runs.find(({ status }) => status === 'running') ?? runs.find(isLive);

/** A resume that stops again in the same node writes no checkpoint, and stands at the one before it. */
async function standingOf(thread: Thread, index: number, call: CallOptions): Promise<End | undefined> {
  let end = await thread.endOf(index, call);
  if (isResume(thread.runs[index]!)) while (!end && index > 0) end = await thread.endOf(--index, call);
  return end;
}

function errorIn(end: End | undefined) {
  const error = end?.tasks.find((task) => task.error)?.error;
  return explanationIn(typeof error === 'string' ? parseJson(error) : error);
}

/** `success` says only that the run returned. Whether the graph had finished is in its last checkpoint. */
async function afterSuccess(thread: Thread, index: number, call: CallOptions): Promise<RunReport> {
  const { runs, now, writer } = thread;
  const end = await standingOf(thread, index, call);
  if (!end) return {};
  if (end.tasks.length === 0) return { status: 'completed' };

  for (let later = index + 1; later < runs.length; later++) {
    if (isResume(runs[later]!)) {
      const report = await reportRun(thread, later, call);
      return { ...report, earlierRunIds: [runs[index]!.run_id, ...(report.earlierRunIds ?? [])] };
    }
    if (await thread.endOf(later, call))
      return {
        status: 'cancelled',
        detail: 'A newer message took the place of the answer that it waited for.',
      };
  }
  // An edit of the state may leave the graph waiting, or end it.
  return { status: end === now || (writer < 0 && now.tasks.length > 0) ? 'needs-action' : 'cancelled' };
}

async function statusOf(thread: Thread, index: number, call: CallOptions): Promise<RunReport> {
  const run = thread.runs[index]!;
  switch (run.status) {
    case 'pending':
      // Every run is pending for a moment. It is queued only behind another.
      if (liveRunOf(thread) === run) return { status: 'running' };
      return run.multitask_strategy === 'enqueue' ? { status: 'queued' } : {};
    case 'running':
      return { status: 'running' };
    case 'success':
      return afterSuccess(thread, index, call);
    case 'error':
      return { status: 'failed', detail: errorIn(await standingOf(thread, index, call)) };
    case 'timeout':
      return { status: 'timed-out' };
    case 'interrupted':
      return { status: 'cancelled' };
    default:
      return {};
  }
}

/** What became of the run at this index, followed through every resume, whoever made it. */
export async function reportRun(thread: Thread, index: number, call: CallOptions): Promise<RunReport> {
  return { runId: thread.runs[index]!.run_id, ...(await statusOf(thread, index, call)) };
}

/** The id of the run that waits for a person, if one does. */
export async function findWaitingRun(thread: Thread, call: CallOptions): Promise<string | undefined> {
  const index = thread.runs.findLastIndex(({ status }) => status === 'success');
  if (index < 0 || thread.now.tasks.length === 0 || liveRunOf(thread)) return undefined;
  const { runId, status } = await reportRun(thread, index, call);
  return status === 'needs-action' ? runId : undefined;
}
