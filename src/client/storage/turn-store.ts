import { replaceEqualDeep } from '@tanstack/react-query';
import { mergeTurns } from '../../core/merge-turns.ts';
import { settleTurn, type Evidence } from '../../core/settle/settle-turn.ts';
import { byAge, holdsSend, type TurnRecord } from '../../core/turn.ts';
import type { Stop } from '../platform.ts';
import { turnsIn, type ChatStore } from '../store.ts';
import type { RecordStorage } from './record-storage.ts';

const MOST_TURNS = 200;

export type TurnStore = ReturnType<typeof createTurnStore>;

/** Keeps the store's turns, their stored records and other tabs' copies in step. */
export function createTurnStore({ store, storage }: { store: ChatStore; storage: RecordStorage }) {
  /** Each record as storage last had it. It tells a record that another tab removed from one never written. */
  const lastStored = new Map<string, TurnRecord>();
  const submittedHere = new Set<string>();
  const all = () => store.getState().turns;
  const get = (id: string) => all().find((turn) => turn.id === id);

  /** Applies changes by turn id as one update of the store. `undefined` removes a turn. */
  function commit(changes: ReadonlyMap<string, TurnRecord | undefined>) {
    if (changes.size === 0) return;
    const kept = all().filter((turn) => !changes.has(turn.id));
    const changed = [...changes.values()].filter((turn) => turn !== undefined);
    store.setState({ turns: [...kept, ...changed].sort(byAge) });
  }

  function write(turn: TurnRecord) {
    if (storage.write('turn', turn.id, turn)) {
      lastStored.set(turn.id, turn);
      return;
    }
    // Storage is full. After a reload, a record without its baseline would say that the message never left.
    const stale = lastStored.get(turn.id);
    if (stale && !stale.baseline && turn.baseline) {
      lastStored.delete(turn.id);
      storage.remove('turn', turn.id);
    }
  }

  /** Saves those of `turns` that have changed, merged with what other tabs have written meanwhile. */
  function save(turns: readonly TurnRecord[]) {
    const changes = new Map<string, TurnRecord>();
    for (const turn of turns) {
      const before = get(turn.id);
      if (normalise(turn, before) === before) continue;
      const mine = { ...turn, revision: turn.revision + 1 };
      const theirs = storage.read('turn', turn.id);
      const hasOtherWriter = theirs !== undefined && theirs !== lastStored.get(turn.id);
      const next = normalise(hasOtherWriter ? mergeTurns(mine, theirs) : mine, before);
      write(next);
      changes.set(turn.id, next);
    }
    commit(changes);
  }

  /** Takes in what storage holds for these turns. */
  function pull(ids: Iterable<string>) {
    const changes = new Map<string, TurnRecord | undefined>();
    for (const id of ids) {
      const mine = get(id);
      const theirs = storage.read('turn', id);
      if (theirs === lastStored.get(id)) continue;
      if (theirs) {
        lastStored.set(id, theirs);
        const merged = normalise(mine ? mergeTurns(mine, theirs) : theirs, mine);
        if (normalise(merged, theirs) !== theirs) write(merged);
        if (merged !== mine) changes.set(id, merged);
      } else {
        lastStored.delete(id);
        if (mine && !holdsSend(mine)) changes.set(id, undefined);
      }
    }
    commit(changes);
  }

  function update(id: string, change: (turn: TurnRecord) => TurnRecord) {
    const turn = get(id);
    if (turn) save([change(turn)]);
  }

  /** Removes the oldest turns over the limit. Those that still hold their text go last. */
  function trim() {
    const spare = all().filter((turn) => !holdsSend(turn));
    const inOrder = [...spare.filter((turn) => !turn.content), ...spare.filter((turn) => turn.content)];
    const removed = inOrder.slice(0, Math.max(0, all().length - MOST_TURNS));
    for (const { id } of removed) storage.remove('turn', id);
    commit(new Map(removed.map(({ id }) => [id, undefined])));
  }

  return {
    all,
    get,
    in: (key: string | undefined) => turnsIn(all(), key),
    /** Whether this very client submitted the turn, and not another tab or an earlier page. */
    isOwn: (id: string) => submittedHere.has(id),
    subscribe: (listener: (now: readonly TurnRecord[], before: readonly TurnRecord[]) => void) =>
      store.subscribe((state) => state.turns, listener),
    save,
    update,
    pull,
    pullAll: () => pull(new Set([...storage.ids('turn'), ...lastStored.keys()])),
    settle: (id: string, evidence: Evidence) => update(id, (turn) => settleTurn(turn, evidence, Date.now())),

    add(turn: TurnRecord) {
      submittedHere.add(turn.id);
      save([turn]);
      trim();
    },

    /** Takes a turn off the screen. Its record stays, or a tab that is behind would bring it back. */
    withdraw(turn: TurnRecord) {
      const status = holdsSend(turn) ? 'unknown' : turn.status;
      save([{ ...turn, status, withdrawn: true, dismissed: true, content: undefined }]);
    },

    /**
     * Merges with a storage that has just been opened, and follows its changes. `onNews` hears of a conversation in
     * which another tab has seen a turn move on.
     */
    connect(onNews: (conversationKey: string) => void): Stop {
      lastStored.clear();
      pull(storage.ids('turn'));
      for (const turn of all()) write(turn);
      return storage.subscribe('turn', (id) => {
        const before = get(id);
        pull([id]);
        const turn = get(id);
        const movedOn = turn?.status !== before?.status || turn?.question?.id !== before?.question?.id;
        if (movedOn && turn?.conversationKey !== undefined && turn.baseline) onNews(turn.conversationKey);
      });
    },
  };
}

/** Gives `turn` as it would be read back from storage, sharing with `before` all that is unchanged. */
function normalise(turn: TurnRecord, before: TurnRecord | undefined): TurnRecord {
  const fields = Object.keys({ ...before, ...turn }) as (keyof TurnRecord)[];
  if (before && fields.every((field) => before[field] === turn[field])) return before;
  // The history holds the question of a completed turn, so the text need not stay in this browser.
  const isInHistory = turn.status === 'completed' && turn.question?.sure;
  const plain = JSON.parse(
    JSON.stringify(isInHistory ? { ...turn, content: undefined } : turn),
  ) as TurnRecord;
  return replaceEqualDeep(before, plain);
}
