import { takeBaseline } from '../../core/settle/baseline.ts';
import { BackendError, messageOf } from '../../core/failure.ts';
import { checkGate } from '../../core/gate.ts';
import { settleTurn, type Evidence } from '../../core/settle/settle-turn.ts';
import { isFinal, isOpen, type TurnRecord } from '../../core/turn.ts';
import { describeFailure } from '../calls.ts';
import type { Context } from '../context.ts';
import type { Conversations } from '../conversations.ts';
import type { Attachments } from '../files/attachments.ts';
import type { HistoryCache } from '../history-cache.ts';
import type { Poller } from '../read/poller.ts';
import type { Reader } from '../read/reader.ts';

export interface Services extends Context {
  cache: HistoryCache;
  reader: Reader;
  poller: Poller;
  conversations: Conversations;
  attachments: Attachments;
}

/** Takes a saved turn to the server, once. */
export async function deliver(services: Services, turn: TurnRecord): Promise<void> {
  const { store, turns, calls, cache, poller, conversations, attachments, settings } = services;
  const settle = (evidence: Evidence) =>
    turns.update(turn.id, (latest) => settleTurn(latest, evidence, Date.now()));
  let key: string | undefined;
  try {
    const { text = '', files: attached } = turn.content ?? {};
    const context = turn.content?.context ?? (await captureContext(services, turn));
    const files = attached && (await attachments.toOutgoing(attached));
    // A sign-out has taken the turn meanwhile, and its text would be the title of the next person's conversation.
    if (!turns.get(turn.id)) return;
    key = await conversations.prepare(turn);
    if (!(await saveBaseline(services, key, turn.id))) return;
    const { backend, sendTimeoutMs, policy } = settings();
    const { filesRequired } = store.getState().rules;
    const message = { turnId: turn.id, text, policy, context: context || undefined, files, filesRequired };
    const report = await calls.make(sendTimeoutMs, (call) => backend.send(key!, message, call));
    cache.addMessages(key, report.messages ?? []);
    // Taken during a run, under the queue policy, and given no run of its own.
    const behind = turns.get(turn.id)?.baseline?.activeRunId !== undefined;
    const queued = policy === 'queue' && behind && !report.status && !report.runId && !report.possibleRunId;
    settle({ type: 'response', report: queued ? { ...report, status: 'queued' } : report });
  } catch (error) {
    settle({ type: 'send-failed', failure: describeFailure(error) });
  }
  if (key !== undefined && turns.get(turn.id)?.baseline) void poller.readNow(key);
}

/** Saved with the turn, so that "Send again" asks about the same page. */
async function captureContext({ turns, calls, settings }: Services, { id }: TurnRecord) {
  const { context: capture, requestTimeoutMs } = settings();
  if (!capture) return undefined;
  const context = await calls
    .make(requestTimeoutMs, async () => {
      const value = (await capture()) ?? '';
      return typeof value === 'string' ? value : JSON.stringify(value);
    })
    .catch((error: unknown) => {
      throw calls.isOpen()
        ? new BackendError('misconfigured', `context() failed: ${messageOf(error)}`)
        : error;
    });
  turns.update(id, (turn) => ({ ...turn, content: turn.content && { ...turn.content, context } }));
  return context;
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
