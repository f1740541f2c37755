import { replaceEqualDeep } from '@tanstack/react-query';
import { mergeTurns } from '../../core/merge-turns.ts';
import { byAge, holdsSend, type TurnRecord } from '../../core/turn.ts';
import { turnsIn, type ChatStore } from '../state.ts';
import type { Vault } from '../vault.ts';

const MOST_TURNS = 200;

export type TurnStore = ReturnType<typeof createTurnStore>;

/** Keeps the store's turns, their stored records and other tabs' copies in step. */
export function createTurnStore(store: ChatStore, vault: Vault) {
  /** Each record as storage last had it. It also tells one that another tab removed from one never written. */
  const stored = new Map<string, TurnRecord>();
  const all = () => store.getState().turns;
  const get = (id: string) => all().find((turn) => turn.id === id);

  function commit(changes: ReadonlyMap<string, TurnRecord | undefined>) {
    if (changes.size === 0) return;
    const kept = all().filter((turn) => !changes.has(turn.id));
    store.setState({ turns: [...kept, ...[...changes.values()].filter((turn) => !!turn)].sort(byAge) });
  }

  function write(turn: TurnRecord) {
    if (vault.write('turn', turn.id, turn)) stored.set(turn.id, turn);
    // A record left without its baseline would say, after a reload, that the message never left.
    else if (turn.baseline && !stored.get(turn.id)?.baseline && stored.delete(turn.id))
      vault.remove('turn', turn.id);
  }

  /** Saves those of `turns` that have changed, as one update of the store. */
  function save(turns: readonly TurnRecord[]) {
    const changes = new Map<string, TurnRecord>();
    for (const turn of turns) {
      const before = get(turn.id);
      if (tidy(before, turn) === before) continue;
      const mine = { ...turn, revision: turn.revision + 1 };
      const theirs = vault.read('turn', turn.id);
      const next = tidy(before, theirs && theirs !== stored.get(turn.id) ? mergeTurns(mine, theirs) : mine);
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
      const theirs = vault.read('turn', id);
      if (theirs === stored.get(id)) continue;
      if (theirs) {
        stored.set(id, theirs);
        const next = tidy(mine, mine ? mergeTurns(mine, theirs) : theirs);
        if (tidy(theirs, next) !== theirs) write(next);
        if (next !== mine) changes.set(id, next);
      } else if (stored.delete(id) && mine && !holdsSend(mine)) {
        changes.set(id, undefined);
      }
    }
    commit(changes);
  }

  function remove(ids: readonly string[]) {
    for (const id of ids) vault.remove('turn', id);
    commit(new Map(ids.map((id) => [id, undefined])));
  }

  return {
    get,
    in: (key: string | undefined) => turnsIn(all(), key),
    save,
    pull,
    pullAll: () => pull(new Set([...vault.ids('turn'), ...stored.keys()])),

    update(id: string, change: (turn: TurnRecord) => TurnRecord) {
      const turn = get(id);
      if (turn) save([change(turn)]);
    },

    /** Takes a turn off the screen. Its record stays, or a tab that is behind would bring it back. */
    withdraw(turn: TurnRecord) {
      save([
        {
          ...turn,
          withdrawn: true,
          content: undefined,
          status: holdsSend(turn) ? 'unknown' : turn.status,
          dismissed: true,
        },
      ]);
    },

    add(turn: TurnRecord) {
      save([turn]);
      // Text that only this browser holds goes last.
      const spare = all().filter((other) => !holdsSend(other));
      const inOrder = [...spare.filter((other) => !other.content), ...spare.filter((other) => other.content)];
      remove(inOrder.slice(0, Math.max(0, all().length - MOST_TURNS)).map(({ id }) => id));
    },

    /** Fills a storage that has just been opened. */
    pushAll() {
      stored.clear();
      pull(vault.ids('turn'));
      all().forEach(write);
    },
  };
}

/** Gives `turn` in its stored form, sharing with `before` all that is unchanged. */
function tidy(before: TurnRecord | undefined, turn: TurnRecord): TurnRecord {
  const fields = Object.keys({ ...before, ...turn }) as (keyof TurnRecord)[];
  if (before && fields.every((field) => before[field] === turn[field])) return before;
  const inHistory = turn.status === 'completed' && turn.question?.sure;
  const plain = JSON.parse(JSON.stringify(inHistory ? { ...turn, content: undefined } : turn)) as TurnRecord;
  return replaceEqualDeep(before, plain);
}
