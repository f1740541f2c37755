import type { ConversationState, RunReport } from '../../core/conversation.ts';
import { BackendError, type Failure } from '../../core/failure.ts';
import { settleConversation } from '../../core/settle/settle-conversation.ts';
import { settleTurn } from '../../core/settle/settle-turn.ts';
import { isFinal, type TurnRecord } from '../../core/turn.ts';
import { describeFailure } from '../calls.ts';
import type { Context } from '../context.ts';
import type { HistoryCache } from '../history-cache.ts';

/** How reads of one conversation have been going. */
export interface Link {
  /** Failed reads in a row. */
  failures: number;
  /** No request is made before this time, at the server's wish. */
  retryAt: number;
  /** When the latest read that worked began. */
  readAt: number;
  lastResult?: ConversationState;
}

export type Reader = ReturnType<typeof createReader>;

/** Makes single reads, and passes what each one shows to the cache and to the turns. */
export function createReader({ store, turns, calls, settings }: Context, cache: HistoryCache) {
  const links = new Map<string, Link>();
  const listeners = new Set<(key: string) => void>();

  function linkOf(key: string): Link {
    if (!links.has(key)) links.set(key, { failures: 0, retryAt: 0, readAt: 0 });
    return links.get(key)!;
  }

  function setFailure(key: string, failure: Failure | undefined) {
    const failures = new Map(store.getState().failures);
    if (failures.get(key)?.detail === failure?.detail && failures.get(key)?.cause === failure?.cause) return;
    if (failure) failures.set(key, failure);
    else failures.delete(key);
    store.setState({ failures });
  }

  function lookUp(key: string, turn: TurnRecord): Promise<RunReport | undefined> {
    const { backend, requestTimeoutMs } = settings();
    const runId = turn.runIds.at(-1);
    return calls.make(requestTimeoutMs, async (call) =>
      runId !== undefined && backend.readRun
        ? backend.readRun(key, runId, call)
        : backend.findRun?.(key, turn.id, call),
    );
  }

  async function lookUpRuns(key: string) {
    const unsettled = turns
      .in(key)
      .filter((turn) => turn.baseline && !isFinal(turn) && turn.status !== 'not-sent');
    // A look-up that fails proves nothing, and the state may still tell.
    const reports = await Promise.all(unsettled.map((turn) => lookUp(key, turn).catch(() => undefined)));
    return new Map(unsettled.map((turn, index) => [turn.id, reports[index]]));
  }

  async function fetchState(key: string, link: Link) {
    const { backend, requestTimeoutMs, tools = {} } = settings();
    const refusal = store.getState().failures.get(key);
    if (refusal && Date.now() < link.retryAt) throw new BackendError(refusal.cause, refusal.detail);
    const runs = backend.readRun || backend.findRun ? await lookUpRuns(key) : undefined;
    const previous = link.lastResult;
    const state = await calls.make(requestTimeoutMs, (call) =>
      backend.readConversation(key, { ...call, previous, hasTools: Object.keys(tools).length > 0 }),
    );
    link.lastResult = state;
    return { runs, state };
  }

  function failed(key: string, link: Link, failure: Failure) {
    const now = Date.now();
    link.failures += 1;
    if (failure.retryAfterMs) link.retryAt = now + failure.retryAfterMs;
    setFailure(key, failure);
    const { patienceMs } = settings();
    turns.save(turns.in(key).map((turn) => settleTurn(turn, { type: 'read-failed', patienceMs }, now)));
  }

  /** Gives state that is no older than this call. */
  async function read(key: string): Promise<ConversationState> {
    const link = linkOf(key);
    const order = cache.nextOrder();
    const startedAt = Date.now();
    const { runs, state } = await fetchState(key, link).catch((error: unknown) => {
      if (calls.isOpen() && !cache.isStale(key, order)) failed(key, link, describeFailure(error));
      throw error;
    });
    if (cache.isStale(key, order)) return cache.state(key)!;
    link.failures = 0;
    link.readAt = startedAt;
    // What is new may be the work of a tab whose news has yet to arrive here.
    const before = cache.state(key);
    const shared = cache.apply(key, order, state);
    if (shared !== before) turns.pullAll();
    setFailure(key, undefined);
    const { patienceMs } = settings();
    turns.save(settleConversation(turns.in(key), { state: shared, startedAt, patienceMs, runs }, Date.now()));
    listeners.forEach((listener) => listener(key));
    return shared;
  }

  return {
    read,
    linkOf,
    forget: (key: string) => links.delete(key),
    /** Hears of each read that worked, changed or not. */
    subscribe: (listener: (key: string) => void) => (
      listeners.add(listener),
      () => void listeners.delete(listener)
    ),
  };
}
