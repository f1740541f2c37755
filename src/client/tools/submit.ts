import { recordIdOf, type CallAddress, type CallRecord } from '../../core/tools/call-record.ts';
import type { RunReport } from '../../core/conversation.ts';
import { toFailure } from '../../core/failure.ts';
import { settleTurn } from '../../core/settle/settle-turn.ts';
import type { Services } from '../send/deliver.ts';
import type { CallAnswer } from './call-answer.ts';
import type { CallBook } from './call-book.ts';

const MOST_PAUSE_MS = 15_000;

const sizeOf = ({ result }: CallRecord) => JSON.stringify(result).length;

/** Takes saved results, and a person's decisions, to the server. */
export function createSubmitter(services: Services, book: CallBook) {
  const { turns, cache, calls, reader, poller, settings } = services;
  const inFlight = new Set<string>();

  /** An answer with no status, as to a late result, changes nothing. */
  function take(key: string, runId: string, report: RunReport) {
    cache.addMessages(key, report.messages ?? []);
    const turn = turns.in(key).find(({ runIds }) => runIds.includes(runId));
    if (turn) turns.save([settleTurn(turn, { type: 'response', report }, Date.now())]);
  }

  /** A result goes again only when a read begun after the last try still lists its call. */
  function isDue({ conversationKey, result, tries = 0, at }: CallRecord) {
    if (result === undefined) return false;
    const pause = Math.min(MOST_PAUSE_MS, 250 * 2 ** tries);
    return tries === 0 || reader.linkOf(conversationKey).readAt > at + pause;
  }

  async function submitResults(key: string) {
    const { backend, sendTimeoutMs } = settings();
    const waiting = book.waitingIn(key);
    if (!waiting?.turn) return;
    const { runId, turn } = waiting;
    const addresses = waiting.calls
      .filter(({ type }) => type === 'tool')
      .map(({ id }) => ({ conversationKey: key, runId, callId: id }));
    // Parallel calls go together, so that the synchronous loop spends its cursor once.
    if (addresses.some((address) => book.isBusy(address) || book.get(address)?.stage === 'running')) return;
    const due = addresses
      .flatMap((address) => book.get(address) ?? [])
      .filter((record) => isDue(record) && !inFlight.has(recordIdOf(record)));
    if (due.length === 0) return;

    const isOfRound = due.every(
      ({ callId, tries }) => !tries && turn.round?.pending.some(({ id }) => id === callId),
    );
    const cursor = isOfRound ? turn.round?.cursor : undefined;
    const results = due.map(({ callId, name, result }) => ({ callId, name, result }));
    const mark = (change: Partial<CallRecord>, which = due) =>
      which.forEach((record) => book.write({ ...record, tries: (record.tries ?? 0) + 1, ...change }));
    due.forEach((record) => inFlight.add(recordIdOf(record)));
    mark({});
    try {
      const report = await calls.make(sendTimeoutMs, async (call) =>
        backend.submitToolResults!(key, { runId, results, cursor }, call),
      );
      mark({ stage: 'submitted' });
      take(key, runId, report);
    } catch (error) {
      if (calls.isOpen()) mark({});
      // The same bytes would be refused again, and the run would hang on them.
      if (toFailure(error).cause === 'too-large') {
        const largest = due.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
        mark({ result: { error: 'The tool ran, but its result was too large.' }, failed: true }, [largest]);
      }
    }
    due.forEach((record) => inFlight.delete(recordIdOf(record)));
    void poller.readNow(key);
  }

  /** Made once. If it is not confirmed, the card goes back to the person. */
  async function submitDecision(address: CallAddress, name: string, answer: CallAnswer) {
    const { backend, sendTimeoutMs } = settings();
    const { conversationKey: key, runId, callId } = address;
    const approved = answer.type !== 'deny';
    const text =
      answer.type === 'respond' ? String(answer.result) : answer.type === 'deny' ? answer.reason : undefined;
    const decision = { runId, callId, turnId: book.waitingIn(key)?.turn?.id, approved, text };
    const record = { ...address, name, denied: !approved };
    book.write({ ...record, stage: 'answered' });
    try {
      const report = await calls.make(sendTimeoutMs, async (call) => backend.decide!(key, decision, call));
      book.write({ ...record, stage: 'submitted' });
      take(key, runId, report);
      void poller.readNow(key);
    } catch {
      // It may have arrived all the same, and then the card should not come back.
      await poller.readNow(key);
      if (calls.isOpen()) book.write({ ...record, stage: 'unconfirmed' });
    }
  }

  return { submitResults, submitDecision };
}
