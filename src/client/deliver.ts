import { takeBaseline } from '../core/baseline.ts';
import { BackendError } from '../core/failure.ts';
import { checkGate } from '../core/gate.ts';
import { settleTurn, type Evidence } from '../core/settle-turn.ts';
import { isFinal, isOpen, type TurnRecord } from '../core/turn.ts';
import { describeFailure } from './calls.ts';
import type { Context } from './context.ts';
import type { Conversations } from './conversations.ts';
import type { HistoryCache } from './history-cache.ts';
import type { Poller } from './poller.ts';
import type { Reader } from './reader.ts';

export interface Services extends Context {
  cache: HistoryCache;
  reader: Reader;
  poller: Poller;
  conversations: Conversations;
}

/** Takes a saved turn to the server, once. */
export async function deliver(services: Services, turn: TurnRecord): Promise<void> {
  const { turns, calls, cache, poller, conversations, settings } = services;
  const settle = (evidence: Evidence) =>
    turns.update(turn.id, (latest) => settleTurn(latest, evidence, Date.now()));
  let key: string | undefined;
  try {
    key = await conversations.prepare(turn);
    if (!(await saveBaseline(services, key, turn.id))) return;
    const { backend, sendTimeoutMs, policy } = settings();
    const message = { turnId: turn.id, text: turn.content?.text ?? '', policy };
    const report = await calls.make(sendTimeoutMs, (call) => backend.send(key!, message, call));
    cache.addMessages(key, report.messages ?? []);
    settle({ type: 'response', report });
  } catch (error) {
    settle({ type: 'send-failed', failure: describeFailure(error) });
  }
  if (key !== undefined && turns.get(turn.id)?.baseline) void poller.readNow(key);
}

/** Reads afresh, since a stale baseline would let a second "yes" take the first one's answer. */
async function saveBaseline(
  { turns, reader, settings }: Services,
  key: string,
  id: string,
): Promise<boolean> {
  const state = await reader.read(key);
  turns.pullAll();
  const turn = turns.get(id);
  // Another tab took this one for gone, and has told the person that nothing was sent.
  if (turn?.status !== 'sending') return false;
  const others = turns.in(key).filter((other) => other.id !== id);
  if (checkGate(others, state.activeRun !== undefined, settings())) {
    throw new BackendError('busy', 'The conversation became busy before the message left.');
  }
  turns.save([...others.map(movePast), { ...turn, baseline: takeBaseline(turn, state, others) }]);
  return true;
}

function movePast(turn: TurnRecord): TurnRecord {
  if (isOpen(turn)) return { ...turn, dismissed: true };
  // Its content was kept for "Send again", which only the latest turn offers.
  return isFinal(turn) && turn.question?.sure ? { ...turn, content: undefined } : turn;
}
