import { toTurnFile, type Attachment, type TurnFile } from '../../core/attachment.ts';
import { checkContent, checkGate, type HoldReason } from '../../core/gate.ts';
import { actionsFor, mayDuplicate } from '../../core/turn-actions.ts';
import { hashText, isFinal, type TurnContent, type TurnRecord } from '../../core/turn.ts';
import { deliver, type Services } from './deliver.ts';
import { newId } from '../platform.ts';
import { holdOf } from '../selectors.ts';

/** Whether a send became a turn. What became of the turn is its status. */
export type SendResult = { turnId: string; held?: undefined } | { turnId?: undefined; held: HoldReason };

export type Sender = ReturnType<typeof createSender>;

/** Passes the gate and saves the turn, as one step across tabs. */
export function createSender(services: Services) {
  const { store, turns, cache, poller, tryLock, ownTurns, settings } = services;
  /** Conversations whose lock this client holds or is asking for. */
  const claimed = new Set<string>();
  const gate = (key: string | undefined) => holdOf(store.getState(), key, cache.state(key));

  /** `admit` runs under the lock, and gives the new turn or the reason that there is none. */
  async function submit(
    key: string | undefined,
    admit: () => Promise<TurnRecord | HoldReason> | TurnRecord | HoldReason,
  ) {
    const name = key ?? '';
    if (claimed.has(name)) return { held: 'turn-open' } as const;
    claimed.add(name);
    const { resets } = store.getState();
    const release = await tryLock(name);
    const leave = () => (release?.(), claimed.delete(name));
    // What was asked before a sign-out must not go as the next person.
    if (store.getState().resets !== resets) return (leave(), { held: 'starting' } as const);
    turns.pullAll();
    const admitted = release ? await admit() : 'other-tab';
    if (typeof admitted === 'string') return (leave(), { held: admitted });

    // The lock also tells other tabs that the turn's sender is alive.
    const unsubscribe = store.subscribe(
      () => turns.get(admitted.id)?.status !== 'sending' && (unsubscribe(), leave()),
    );
    void deliver(services, admitted);
    return { turnId: admitted.id };
  }

  function addTurn(key: string | undefined, content: TurnContent, repeats?: boolean): TurnRecord {
    const mayBeSkipped = !store.getState().rules.filesRequired || !settings().backend.files?.failsOnMissing;
    function namesOf(test: (file: TurnFile) => unknown) {
      const names = content.files?.filter(test).map(({ name }) => name);
      return names?.length ? names : undefined;
    }
    const turn: TurnRecord = {
      id: newId(),
      conversationKey: key,
      // Turns are ordered by this, even if the clock is put back.
      createdAt: Math.max(Date.now(), (store.getState().turns.at(-1)?.createdAt ?? 0) + 1),
      status: 'sending',
      runIds: [],
      content,
      revision: 0,
      textHash: hashText(content.text),
      after: cache.state(key)?.messages.at(-1)?.sequence,
      sentFrom: key ?? '',
      repeats,
      omittedFiles: namesOf(({ omitted }) => omitted),
      uncheckedFiles: namesOf(({ omitted, storedId }) => !omitted && storedId && mayBeSkipped),
    };
    ownTurns.add(turn.id);
    turns.add(turn);
    return turn;
  }

  async function admitAgain(asked: TurnRecord): Promise<TurnRecord | HoldReason> {
    const key = asked.conversationKey;
    const mayHaveArrived = key !== undefined && asked.baseline && !isFinal(asked);
    if (mayHaveArrived && !(await poller.readNow(key)) && asked.status === 'unknown') return 'no-contact';
    const turn = turns.get(asked.id);
    const unchanged =
      turn?.status === asked.status && turn.reason === asked.reason && turn.conversationKey === key;
    if (!unchanged || !turn.content || turn.sentAgain) return 'turn-changed';
    const others = turns.in(key).filter((other) => other !== turn);
    const held = checkGate(others, cache.state(key)?.activeRun !== undefined, settings());
    if (held) return held;

    const copy = addTurn(key, turn.content, mayDuplicate(turn) || undefined);
    if (turn.status === 'not-sent') turns.withdraw(turn);
    else turns.save([{ ...turn, sentAgain: true, dismissed: true }]);
    return copy;
  }

  return {
    /** `onSaved` runs in the same step that saves the turn, so the text is never in two places or in none. */
    async send(
      text: string,
      attached: readonly Attachment[] = [],
      onSaved?: (key: string | undefined) => void,
    ): Promise<SendResult> {
      const key = store.getState().conversationKey;
      const held = checkContent(text, attached, store.getState().rules) ?? gate(key);
      if (held) return { held };
      return submit(key, () => {
        // Another tab has just created the conversation that this one was about to.
        if (key === undefined && store.getState().conversationKey !== undefined) return 'other-tab';
        const closed = gate(key);
        if (closed) return closed;
        const turn = addTurn(key, {
          text,
          files: attached.length > 0 ? attached.map(toTurnFile) : undefined,
        });
        onSaved?.(key);
        return turn;
      });
    },

    async sendAgain(id: string): Promise<SendResult> {
      const turn = turns.get(id);
      if (!turn || !actionsFor(turn, settings().allowDismiss).includes('send-again'))
        return { held: 'turn-changed' };
      return submit(turn.conversationKey, () => admitAgain(turn));
    },
  };
}
