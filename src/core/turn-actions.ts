import { isFinal, type Turn } from './turn.ts';

/** What a person can do about a turn. */
export type TurnAction = 'check-again' | 'send-again' | 'dismiss' | 'edit';

export function actionsFor(turn: Turn, allowDismiss: boolean): TurnAction[] {
  const resend: TurnAction[] = turn.content && !turn.sentAgain ? ['send-again'] : [];
  if (turn.status === 'not-sent') return [...resend, 'edit'];
  if (turn.status === 'completed') return [];
  // A file may be what the run failed on, and would fail it again.
  if (isFinal(turn)) return resend[0] && turn.content?.files ? [...resend, 'edit'] : resend;
  if (turn.status !== 'unknown' || turn.sentAgain || turn.reason === 'followed') return [];
  // Without contact nothing has been reconciled, and with a reply on screen a second copy is surely a duplicate.
  const reconciled =
    turn.reason === 'no-response' || turn.reason === 'not-in-history' || turn.reason === 'delivered';
  // Sending again moves past the turn as well, so it goes where dismissing goes.
  const mayMoveOn = allowDismiss || turn.dismissed;
  return [
    'check-again',
    ...(reconciled && mayMoveOn ? resend : []),
    ...(allowDismiss && !turn.dismissed ? (['dismiss'] as const) : []),
  ];
}

/** Whether an earlier copy of the turn's message may have reached the server unseen. */
export function mayDuplicate(turn: Turn): boolean {
  return turn.status === 'unknown' || (turn.status === 'not-sent' && turn.repeats === true);
}
