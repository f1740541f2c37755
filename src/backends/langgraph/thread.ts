import type { CallOptions } from '../../core/backend.ts';
import { BackendError } from '../../core/failure.ts';
import { parseBody } from '../http.ts';
import { threadPath, type Api } from './api.ts';
import * as schemas from './schemas.ts';
import type { Checkpoint, Run } from './schemas.ts';

/** The server's paging skips runs, so they are asked for all at once. */
const MOST_RUNS = 1000;
const MOST_TRIES = 3;
/** A key that is no UUID fails validation. */
const causes = { 400: 'not-found', 422: 'not-found' } as const;

/** What is kept of a checkpoint at which a run may have ended. */
export interface End {
  /** What the graph had yet to do. */
  tasks: Checkpoint['tasks'];
  messageIds: ReadonlySet<string | undefined>;
}

/** A thread's runs, oldest first, and a state that is no older than they are. */
export interface Thread {
  runs: readonly Run[];
  messages: readonly unknown[];
  now: End;
  /** The index of the run that wrote the state, or -1. */
  writer: number;
  /** The last checkpoint that the run at this index wrote. */
  endOf: (index: number, call: CallOptions) => Promise<End | undefined>;
}

export const isLive = ({ status }: Run) => status === 'pending' || status === 'running';

/** It brings no input, but carries on from where the thread stands. */
export const isResume = ({ metadata, kwargs }: Run) =>
  metadata?.turnwise_resume === true || (kwargs !== undefined && !kwargs.input);

const toEnd = ({ tasks, values }: Checkpoint): End => ({
  tasks,
  messageIds: new Set(values?.messages.map((message) => schemas.identity.parse(message).id)),
});

/** An edit of the state inherits the id of the run before it. */
const writerOf = ({ metadata }: Checkpoint) => (metadata?.source === 'update' ? undefined : metadata?.run_id);

/**
 * Reads one thread. Its own `status` is never used: it is written after a run's, and the two can disagree.
 * A run's last checkpoint is written before its status, so reading the runs first is enough.
 */
export function createThreadReader(api: Api, key: string) {
  const path = threadPath(key);
  const ends = new Map<string, End | undefined>();
  let last: { statuses: string; text: string; thread: Thread } | undefined;
  const statusesOf = (runs: readonly Run[]) => runs.map((run) => run.run_id + run.status).join();

  async function listRuns(call: CallOptions) {
    const runs = await api.json(schemas.runs, 'GET', `${path}/runs?limit=${MOST_RUNS}`, call, { causes });
    // The newest runs may be the ones left out, and then nothing said of the thread would hold.
    if (runs.length >= MOST_RUNS)
      throw new BackendError('misconfigured', `This thread has ${MOST_RUNS} runs or more. Start a new one.`);
    return runs.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
  }

  async function lookUpEnd(run: Run, call: CallOptions) {
    if (run.status === 'pending' || ends.has(run.run_id)) return ends.get(run.run_id);
    const body = { limit: 1, metadata: { run_id: run.run_id, source: 'loop' } };
    const [found] = await api.json(schemas.checkpoints, 'POST', `${path}/history`, call, { body });
    const end = found && toEnd(found);
    if (!isLive(run)) ends.set(run.run_id, end);
    return end;
  }

  /** Gives the same object for as long as nothing changes. */
  async function read(call: CallOptions, known?: Run[], tries = 1): Promise<Thread> {
    const runs = known ?? (await listRuns(call));
    const statuses = statusesOf(runs);
    const text = await api.text('GET', `${path}/state`, call);
    if (last?.text === text && last.statuses === statuses) return last.thread;

    const state = parseBody(schemas.checkpoint, text, `${path}/state`);
    const wroteIt = ({ run_id }: Run) => run_id === writerOf(state);
    const writer = runs.findIndex(wroteIt);
    // Either a run began between the two requests, or the thread is a copy and the run is not its own.
    const isForeign = writer < 0 && writerOf(state);
    // A resume that asks again writes no checkpoint, so its question could pass for the earlier run's.
    const asks = state.tasks.some(({ interrupts }) => interrupts?.length);
    const newer = isForeign || asks ? await listRuns(call) : [];
    if (isForeign ? newer.some(wroteIt) : newer.length > runs.length) {
      if (tries === MOST_TRIES)
        throw new BackendError('bad-response', 'The thread kept changing as it was read.');
      return read(call, newer, tries + 1);
    }

    const now = toEnd(state);
    const endOf: Thread['endOf'] = async (index, later) =>
      index === writer ? now : writer >= 0 && index > writer ? undefined : lookUpEnd(runs[index]!, later);
    const thread = { runs, messages: state.values?.messages ?? [], now, writer, endOf };
    last = { statuses, text, thread };
    return thread;
  }

  return {
    read: (call: CallOptions) => read(call),

    /** For a look-up: the state is read only if a run has come or changed its status since the last read. */
    async readRuns(call: CallOptions): Promise<Thread> {
      const runs = await listRuns(call);
      return last?.statuses === statusesOf(runs) ? last.thread : read(call, runs);
    },
  };
}
