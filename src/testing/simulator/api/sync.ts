import { pendingClientCalls } from '../runs/tools.ts';
import { json, RUN_STATUSES, type ExchangeResponse } from '../wire.ts';
import type { Run, World } from '../world.ts';

/** Answers when the run ends or needs the client, or when the bounded wait is over. */
export function awaitRun(world: World, run: Run, offset: number): Promise<ExchangeResponse> {
  return new Promise((resolve) => {
    const answer = () => {
      cancelTimer();
      run.waiters.delete(check);
      resolve(describeRun(world, run, offset));
    };
    const check = () => {
      if (run.ending || pendingClientCalls(run).length) answer();
    };
    const cancelTimer = world.after(world.options.syncWaitMs ?? 60_000, answer);
    run.waiters.add(check);
    check();
  });
}

function describeRun(world: World, run: Run, offset: number): ExchangeResponse {
  const { ending, script } = run;
  const known = { runId: run.id, messages: run.messages.slice(offset) };
  if (ending) {
    return json({
      ...known,
      status: script.syncStatus === undefined ? RUN_STATUSES[ending] : script.syncStatus,
      error: script.error,
      interrupted: ending === 'cancelled' && world.options.interruptedMark === 'response',
    });
  }
  const pendingClientTools = pendingClientCalls(run);
  if (!pendingClientTools.length) return json({ ...known, status: 'AGENT_STATUS_ACTIVE' });
  return json({
    ...known,
    status: 'AGENT_STATUS_AWAITING_CLIENT_TOOLS',
    pendingClientTools,
    clientToolCursor: run.cursor.token,
  });
}
