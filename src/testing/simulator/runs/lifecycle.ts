import { storePartial, storeQuestion, storeReply } from './output.ts';
import type { RunScript } from '../script.ts';
import { openRound } from './tools.ts';
import { FAIL_GENERATION, FILE_ID, RUN_STATUSES, type RunEnding, type WirePart } from '../wire.ts';
import type { Run, Submission, Thread, World } from '../world.ts';

/** Applies the thread's interrupt policy to a send. Returns its run, if one starts now. */
export function admitSend(world: World, thread: Thread, submission: Submission): Run | undefined {
  const { active, policy } = thread;
  const { record } = submission;
  if (!active) return startRun(world, thread, submission);
  if (policy === 'interrupt') {
    if (world.options.lateInterruptedReply && active.started && active.script.partial !== undefined) {
      storeQuestion(world, thread, submission);
    }
    endRun(world, active, 'cancelled');
    return startRun(world, thread, submission);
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

/** Ends a run and admits the queued sends again. The first starts, and the policy applies to the rest. */
export function finishRun(world: World, run: Run, ending: RunEnding, isWholeAnswer = false): void {
  endRun(world, run, ending, isWholeAnswer);
  for (const submission of run.thread.queue.splice(0)) admitSend(world, run.thread, submission);
}

/** Continues the run if every tool call has its result. */
export function resumeRun(world: World, run: Run): void {
  if (run.calls.every((call) => call.state === 'answered')) scheduleNextStep(world, run);
  else notifyWaiters(run);
}

function startRun(world: World, thread: Thread, submission: Submission): Run {
  submission.record.runId ??= world.nextId('run');
  const run: Run = {
    id: submission.record.runId,
    thread,
    submission,
    script: chooseScript(world, thread, submission),
    started: false,
    nextRound: 0,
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
    scheduleNextStep(world, run);
  };
  const startDelayMs = run.script.startDelayMs ?? world.options.startDelayMs ?? 0;
  if (world.options.questionInGap ?? true) storeQuestion(world, thread, submission);
  if (startDelayMs > 0) setRunTimer(world, run, startDelayMs, start);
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
  if (script) return script;
  if (!agent) return {};
  const tools = config.clientTools?.map((tool) => tool.name) ?? [];
  return agent({ text: record.text, parts: parts.filter(resolves), conversationKey: thread.key, tools });
}

/** After the step's duration, opens the script's next tool round or, if none is left, replies and ends the run. */
function scheduleNextStep(world: World, run: Run): void {
  const { runMs = 1000, toolTimeoutMs = 300_000 } = world.options;
  const { script, submission } = run;
  const round = script.rounds?.[run.nextRound];
  run.nextRound += 1;
  submission.record.outcome = 'running';
  setRunTimer(world, run, (round ?? script).durationMs ?? runMs, () => {
    if (!round) {
      const isWholeAnswer = storeReply(world, run);
      finishRun(world, run, script.status ?? 'completed', isWholeAnswer);
      return;
    }
    openRound(world, run, round);
    run.thread.activitySequence++;
    submission.record.outcome = 'needs-action';
    setRunTimer(world, run, toolTimeoutMs, () => finishRun(world, run, 'timed-out'));
    resumeRun(world, run);
  });
}

function endRun(world: World, run: Run, ending: RunEnding, isWholeAnswer = false): void {
  const { thread, submission } = run;
  run.cancelTimer?.();
  // A run that is cancelled before it starts was still accepted, so its question is kept.
  storeQuestion(world, thread, submission);
  if (ending === 'cancelled') storePartial(world, run);
  run.ending = ending;
  submission.record.outcome = ending === 'completed' && !isWholeAnswer ? 'incomplete' : ending;
  thread.active = undefined;
  thread.lastRunStatus = RUN_STATUSES[ending];
  thread.activitySequence++;
  notifyWaiters(run);
}

/** A run has one timer, so this replaces any earlier one. */
function setRunTimer(world: World, run: Run, ms: number, fn: () => void): void {
  run.cancelTimer?.();
  run.cancelTimer = world.after(ms, fn);
}

function notifyWaiters(run: Run): void {
  for (const waiter of run.waiters) waiter();
}
