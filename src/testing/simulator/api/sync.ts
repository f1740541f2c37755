import { pendingClientCalls } from '../runs/tools.ts';
import { jsonResponse, RUN_STATUSES, type ExchangeResponse } from '../wire.ts';
import type { Run, World } from '../world.ts';

/**
 * The response to a synchronous operation. It comes when the run ends or needs a client tool, or after `syncWaitMs`.
 * It holds the run's messages from `offset` on.
 */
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
    return jsonResponse({
      ...known,
      status: script.syncStatus === undefined ? RUN_STATUSES[ending] : script.syncStatus,
      error: script.error,
      interrupted: ending === 'cancelled' && world.options.interruptedMark === 'response',
    });
  }
  const pendingClientTools = pendingClientCalls(run);
  if (!pendingClientTools.length) return jsonResponse({ ...known, status: 'AGENT_STATUS_ACTIVE' });
  return jsonResponse({
    ...known,
    status: 'AGENT_STATUS_AWAITING_CLIENT_TOOLS',
    pendingClientTools,
    clientToolCursor: run.cursor.token,
  });
}
