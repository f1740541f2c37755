import { storePartial, storeQuestion, storeReply } from './output.ts';
import type { RunScript } from '../script.ts';
import { openRound } from './tools.ts';
import { FAIL_GENERATION, FILE_ID, RUN_STATUSES, type RunEnding, type WirePart } from '../wire.ts';
import type { Run, Submission, Thread, World } from '../world.ts';

/** Judges a send against the interrupt policy. Returns its run, if it gets one now. */
export function admit(world: World, thread: Thread, submission: Submission): Run | undefined {
  const { active, policy } = thread;
  const { record } = submission;
  if (!active) return launch(world, thread, submission);
  if (policy === 'interrupt') {
    if (world.options.lateInterruptedReply && active.started && active.script.partial !== undefined) {
      storeQuestion(world, thread, submission);
    }
    end(world, active, 'cancelled');
    return launch(world, thread, submission);
  }
  if (policy === 'reject') {
    record.outcome = 'refused';
    return undefined;
  }
  if (world.options.queuedRunId) record.runId ??= world.nextId('run');
  record.outcome = policy === 'queue' ? 'queued' : 'ignored';
  if (policy === 'queue') thread.queue.push(submission);
  return undefined;
}

/** Ends a run and drains the queue. The first in line starts, so the rest meet a busy server again. */
export function finish(world: World, run: Run, ending: RunEnding, whole = false): void {
  end(world, run, ending, whole);
  for (const submission of run.thread.queue.splice(0)) admit(world, run.thread, submission);
}

/** Moves on once every call has its answer. */
export function resume(world: World, run: Run): void {
  if (run.calls.every((call) => call.state === 'answered')) step(world, run);
  else wake(run);
}

function launch(world: World, thread: Thread, submission: Submission): Run {
  const run: Run = {
    id: (submission.record.runId ??= world.nextId('run')),
    thread,
    submission,
    script: chooseScript(world, thread, submission),
    started: false,
    rounds: 0,
    calls: [],
    results: [],
    messages: [],
    cursor: { token: '', offset: 0 },
    waiters: new Set(),
  };
  thread.active = run;
  thread.runs.set(run.id, run);
  submission.record.outcome = 'starting';

  const start = () => {
    storeQuestion(world, thread, submission);
    run.started = true;
    thread.activitySequence++;
    step(world, run);
  };
  const gap = run.script.startDelayMs ?? world.options.startDelayMs ?? 0;
  if (world.options.questionInGap ?? true) storeQuestion(world, thread, submission);
  if (gap > 0) schedule(world, run, gap, start);
  else start();
  return run;
}

function chooseScript(world: World, thread: Thread, submission: Submission): RunScript {
  const { record, parts, script, override } = submission;
  const { agent, files = [] } = world.options;
  const resolves = (part: WirePart) => part.type !== FILE_ID || files.includes(part.content ?? '');
  const missing = parts.filter((part) => !resolves(part)).map((part) => part.content ?? '');
  const config = { ...thread.config, ...override };
  if (missing.length && config.fileResolution?.failureMode === FAIL_GENERATION) {
    return { status: 'failed', error: `Could not resolve ${missing.join(', ')}.` };
  }
  record.skippedFiles = missing;
  if (script || !agent) return script ?? {};
  const tools = config.clientTools?.map((tool) => tool.name) ?? [];
  return agent({ text: record.text, parts: parts.filter(resolves), conversationKey: thread.key, tools });
}

function step(world: World, run: Run): void {
  const { runMs = 1000, toolTimeoutMs = 300_000 } = world.options;
  const { script, submission } = run;
  const round = script.rounds?.[run.rounds++];
  submission.record.outcome = 'running';
  schedule(world, run, (round ?? script).durationMs ?? runMs, () => {
    if (!round) return finish(world, run, script.status ?? 'completed', storeReply(world, run));
    openRound(world, run, round);
    run.thread.activitySequence++;
    submission.record.outcome = 'needs-action';
    schedule(world, run, toolTimeoutMs, () => finish(world, run, 'timed-out'));
    resume(world, run);
  });
}

function end(world: World, run: Run, ending: RunEnding, whole = false): void {
  const { thread, submission } = run;
  run.cancelTimer?.();
  // A run that is cancelled in its gap was still accepted, so its question is kept.
  storeQuestion(world, thread, submission);
  if (ending === 'cancelled') storePartial(world, run);
  run.ending = ending;
  submission.record.outcome = ending === 'completed' && !whole ? 'incomplete' : ending;
  thread.active = undefined;
  thread.lastRunStatus = RUN_STATUSES[ending];
  thread.activitySequence++;
  wake(run);
}

function schedule(world: World, run: Run, ms: number, fn: () => void): void {
  run.cancelTimer?.();
  run.cancelTimer = world.after(ms, fn);
}

function wake(run: Run): void {
  for (const waiter of run.waiters) waiter();
}
