import type { Snapshot } from '../client/history-cache.ts';
import { activityOf } from '../client/selectors.ts';
import { turnsIn } from '../client/state.ts';
import type { ActiveRun, Activity } from '../core/conversation.ts';
import { ownerOf, type RunOwner } from '../core/run-owner.ts';
import { useChatState, useServerState } from './use-stores.ts';

export interface ActivityState {
  activity: Activity;
  /** Whose message the active run is answering, where that is known. */
  owner: RunOwner | undefined;
  /** The active run waits for a tool or a person. */
  waiting: boolean;
}

const selectRun = ({ state }: Snapshot) => state.activeRun ?? null;

/** The part of the server's state that activity and the gate depend on. */
export function useActiveRun(): { activeRun?: ActiveRun } | undefined {
  const run = useServerState(selectRun);
  return run === undefined ? undefined : { activeRun: run ?? undefined };
}

/** Whether any run is executing. For what became of a message, read its turn. */
export function useActivity(): ActivityState {
  const state = useActiveRun();
  const activity = useChatState((chat) => activityOf(chat, chat.conversationKey, state));
  const owner = useChatState((chat) => ownerOf(state?.activeRun, turnsIn(chat.turns, chat.conversationKey)));
  return {
    activity,
    owner: activity === 'active' ? owner : undefined,
    waiting: activity === 'active' && !!state?.activeRun?.pending?.length,
  };
}
