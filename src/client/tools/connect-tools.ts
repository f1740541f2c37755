import { isUnderWay } from '../../core/tools/call-record.ts';
import { findWaiting } from '../../core/tools/pending-calls.ts';
import type { Services } from '../send/deliver.ts';
import { onDemand } from '../platform.ts';
import type { CallAnswer } from './call-answer.ts';

export type Tools = ReturnType<typeof createTools>;

/** Wakes the runner, which is loaded only once a run waits for something. */
export function createTools(services: Services) {
  const { store, cache, turns, reader, records } = services;
  const runner = onDemand(async () => (await import('./runner.ts')).createRunner(services));

  function check(key: string | undefined) {
    if (key === undefined) return;
    const begun = records.calls.all().some((record) => record.conversationKey === key && isUnderWay(record));
    if (!begun && !findWaiting(cache.state(key), turns.in(key))) return;
    // The next read tries again.
    runner().then((loaded) => loaded.attend(key), console.error);
  }

  return {
    answer: async (key: string, callId: string, answer: CallAnswer) =>
      (await runner()).answer(key, callId, answer),

    connect() {
      const stops = [
        reader.subscribe(check),
        store.subscribe((now, before) => {
          for (const turn of now.turns)
            if (turn.round && !before.turns.includes(turn)) check(turn.conversationKey);
        }),
      ];
      return () => stops.forEach((stop) => stop());
    },
  };
}
