import assert from 'node:assert/strict';
import { OUTCOMES, textOf, told, truthOf } from './invariants.ts';
import { hasRun, isGoing } from './live-backend.ts';

const LIVE = ['accepted', 'queued', 'running', 'checking'];

/** Gives a check for everything that one tab shows, at any moment. `open` holds the tab's streams. */
export function watchPreviews(sim, { runs }, open, note) {
  let before = [];

  return ({ turns, exchanges, previews }) => {
    const stored = new Set(exchanges.flatMap(({ replies }) => replies.map(({ id }) => id)));
    const turnOf = (runId) => turns.find(({ runIds }) => runIds.at(-1) === runId);

    const now = previews.map((message) => {
      const { id, preview } = message;
      const text = textOf(message);
      const [runId, run] = [...runs].find(([, { texts }]) => texts.has(id)) ?? [];
      assert.ok(run?.texts.get(id).startsWith(text), `A preview is not what its run wrote: ${text}`);
      assert.ok(!stored.has(id), `A preview is drawn beside its stored message: ${id}`);
      note(`${preview} preview`);
      return { id, runId, text, preview };
    });

    for (const { id, runId, text } of before) {
      if (stored.has(id) || !LIVE.includes(turnOf(runId)?.status)) continue;
      const next = now.find((each) => each.id === id)?.text ?? '';
      assert.ok(next.startsWith(text), `A live preview shrank from "${text}" to "${next}"`);
    }
    before = now.filter(({ preview }) => preview === 'live');

    for (const turn of turns.filter(({ status }) => OUTCOMES.includes(status))) {
      const truth = truthOf(sim, turn).filter(hasRun);
      if (truth.every(isGoing) && truth.some(({ runId }) => runs.get(runId)?.streamEnded))
        assert.fail(`A stream's end settled a turn: ${told(turn, truth)}`);
    }

    for (const { runId } of open) {
      const status = turnOf(runId)?.status;
      assert.ok(LIVE.includes(status), `A stream outlived its turn, which is ${status ?? 'off screen'}`);
    }
  };
}

/** Holds once look-ups work again, the server is quiet and every wait has run out. */
export function checkLookedUp(sim, { turns }) {
  for (const turn of turns.filter(({ status }) => status === 'unknown')) {
    const truth = truthOf(sim, turn).filter(hasRun);
    // A look-up says that a run completed. Only the history says whether it left a whole reply.
    const compacted = ({ outcome, conversationKey, questionId }) =>
      ['completed', 'incomplete'].includes(outcome) &&
      !sim.inspect(conversationKey).messages.some(({ messageId }) => messageId === questionId);
    // An ignored repeat can be answered with the id of a run that never is, and that one cannot be looked up.
    const misled = turn.runIds.some(
      (runId) => !sim.sends.some((send) => hasRun(send) && send.runId === runId),
    );
    if (truth.length > 0 && !truth.some(compacted) && !misled)
      assert.fail(`A run that can be looked up is unknown: ${told(turn, truth)}`);
  }
}
