import type { Activity, Contact, ConversationState } from '../core/conversation.ts';
import type { Failure, FailureCause } from '../core/failure.ts';
import { checkGate, type HoldReason } from '../core/gate.ts';
import { turnsIn, type ChatState } from './state.ts';

/** Causes that waiting does not mend. */
const LASTING: readonly FailureCause[] = [
  'denied',
  'not-found',
  'wrong-address',
  'misconfigured',
  'oversized',
];

export function failureOf({ failures }: ChatState, key: string | undefined): Failure | undefined {
  return key === undefined ? undefined : failures.get(key);
}

export function contactOf(failure: Failure | undefined): Contact {
  if (!failure) return 'online';
  return LASTING.includes(failure.cause) ? 'denied' : 'lost';
}

/** Activity is known only from a read, and only while reads work. */
export function activityOf(
  chat: ChatState,
  key: string | undefined,
  state: Pick<ConversationState, 'activeRun'> | undefined,
): Activity {
  if (key === undefined) return 'idle';
  if (!state || failureOf(chat, key)) return 'unknown';
  return state.activeRun ? 'active' : 'idle';
}

export function holdOf(
  chat: ChatState,
  key: string | undefined,
  state: Pick<ConversationState, 'activeRun'> | undefined,
): HoldReason | undefined {
  if (!chat.started) return 'starting';
  return checkGate(turnsIn(chat.turns, key), activityOf(chat, key, state) === 'active', chat.rules);
}
