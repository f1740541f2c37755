import type { ActiveRun } from './conversation.ts';
import { isFinal, type TurnRecord } from './turn.ts';

export type RunOwner = 'own' | 'other';

/** A run is someone else's only if it cannot be that of a turn whose run id we never learned. */
export function ownerOf(run: ActiveRun | undefined, turns: readonly TurnRecord[]): RunOwner | undefined {
  if (!run) return undefined;
  const { id } = run;
  if (id !== undefined && turns.some((turn) => turn.runIds.includes(id))) return 'own';
  const mayOwn = ({ baseline, runIds, status }: TurnRecord) =>
    baseline &&
    !isFinal({ status }) &&
    status !== 'not-sent' &&
    (id === undefined || (runIds.length === 0 && baseline.activeRunId !== id));
  return turns.some(mayOwn) ? undefined : 'other';
}
