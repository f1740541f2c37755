import type { Log } from './log.ts';
import type { GetSettings } from './options.ts';
import type { Stop } from './platform.ts';
import type { TurnStore } from './storage/turn-store.ts';

/** Tells the host of each change of a turn's status, through `onTurnChange` and `onEvent`. */
export function reportTurnChanges({
  turns,
  settings,
  log,
}: {
  turns: TurnStore;
  settings: GetSettings;
  log: Log;
}): Stop {
  return turns.subscribe((now, before) => {
    const previousStatuses = new Map(before.map(({ id, status }) => [id, status]));
    for (const turn of now) {
      const previousStatus = previousStatuses.get(turn.id);
      if (turn.status === previousStatus || turn.withdrawn) continue;
      const { id: turnId, conversationKey, runIds, status, reason, code, evidence } = turn;
      // A tab that runs an earlier release records no rule.
      const rule = turn.rule ?? 'unrecorded';
      const ids = { conversationKey, turnId, runId: runIds.at(-1) };
      log.emit({ type: 'turn', ...ids, status, previousStatus, reason, code, rule, evidence });
      // Later, so that a host that throws or sends from here cannot disturb the change in progress.
      queueMicrotask(() => settings().onTurnChange?.(turn));
    }
  });
}
