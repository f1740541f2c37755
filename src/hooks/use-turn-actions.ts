import { useState } from 'react';
import type { HoldReason } from '../core/gate.ts';
import { actionsFor, mayDuplicate, type TurnAction } from '../core/turn-actions.ts';
import type { Turn } from '../core/turn.ts';
import { useChatClient } from './chat-provider.tsx';
import { useChatState, useServices } from './use-stores.ts';

export interface TurnActionsState {
  /** What can be done about the turn, in the order to offer it. */
  actions: readonly TurnAction[];
  perform: (action: TurnAction) => Promise<TurnActionsState['result']>;
  /** The action that is under way. */
  pending: TurnAction | undefined;
  /** Why the last action left the turn as it was. */
  result: 'no-news' | HoldReason | undefined;
  /** "Send again" may send the message twice. */
  mayDuplicate: boolean;
}

/** The choices that a turn's status leaves to the person. */
export function useTurnActions(turn: Turn): TurnActionsState {
  const client = useChatClient();
  const { turns } = useServices();
  const allowDismiss = useChatState((chat) => chat.rules.allowDismiss);
  const [pending, setPending] = useState<TurnAction>();
  const [last, setLast] = useState<{ status: Turn['status']; result: TurnActionsState['result'] }>();

  async function perform(action: TurnAction) {
    if (action === 'dismiss') return void client.dismiss(turn.id);
    if (action === 'edit') return void client.edit(turn.id);
    if (pending) return;
    setPending(action);
    setLast(undefined);
    const check = async () => ((await client.checkAgain()) ? 'no-news' : 'no-contact');
    const answer = action === 'check-again' ? await check() : (await client.sendAgain(turn.id)).held;
    const latest = turns.get(turn.id) ?? turn;
    const changed = latest.status !== turn.status || latest.reason !== turn.reason;
    const result = answer === 'no-news' && changed ? undefined : answer;
    setLast({ status: latest.status, result });
    setPending(undefined);
    return result;
  }

  return {
    actions: actionsFor(turn, allowDismiss),
    perform,
    pending,
    result: last?.status === turn.status ? last.result : undefined,
    mayDuplicate: mayDuplicate(turn),
  };
}
