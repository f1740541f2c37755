import assert from 'node:assert/strict';
import { internalsOf } from '../../src/client/internals.ts';
import { selectActivity, selectSending, selectStopStatus } from '../../src/client/screen/selectors.ts';
import { selectMayRepeatAction, selectToolCall } from '../../src/client/screen/tool-selectors.ts';

const HOLDING = ['sending', 'checking'];

const callsOf = ({ replies }) =>
  replies.flatMap(({ parts, runId }) => parts.flatMap(({ call }) => (call ? { call, runId } : [])));

/** Checks the hooks' selectors that `getSnapshot()` does not cover. It holds at any moment. */
export function checkSelectors(sim, client, host, note) {
  const screen = internalsOf(client).screen.getState();
  const runId = screen.server?.activeRun?.id;
  const { owner } = selectActivity(screen);
  if (owner === 'own') {
    const isTheirs = sim.sends.some((send) => send.runId === runId && send.client === 'other');
    assert.ok(!isTheirs, `Another client's run is shown as our own: ${runId}`);
  }
  if (selectStopStatus(screen) !== 'unavailable')
    assert.ok(screen.turns.length > 0, 'Stop is offered with no turn');

  const isUnresolved = ({ status, dismissed }) =>
    HOLDING.includes(status) || (status === 'unknown' && !dismissed);
  if (screen.turns.some(isUnresolved))
    assert.ok(selectSending(screen).held, 'Send is free during an unresolved turn');

  for (const exchange of screen.exchanges) {
    for (const { call, runId } of callsOf(exchange)) {
      const ran = host.hasRun(call.id);
      if (selectToolCall(screen, call, runId).notRun) {
        note('not run');
        assert.ok(!ran, `A call that ran is shown as not run: ${call.id}`);
      }
      if (ran && exchange.turn?.status === 'failed') {
        assert.ok(
          selectMayRepeatAction(screen, exchange.turn),
          `"Send again" gives no warning after ${call.id}`,
        );
      }
    }
  }
}
