import { isOpen, type Turn } from './turn.ts';

/** The newest turn that was on screen, as it then stood. */
export interface Seen {
  createdAt: number;
  status: string;
}

/** What this browser's turns say of a conversation. Others' messages are not known until it is opened. */
export interface ConversationMarks {
  /** Turns that ended, or came to need the person, while it was off screen. */
  unread: number;
  working: boolean;
  /** A turn is being checked, is unknown or waits for an action. */
  unresolved: boolean;
}

export const isNews = (turn: Turn) => !isOpen(turn) || turn.status === 'needs-action';

export function marksOf(turns: readonly Turn[], seen: Seen | undefined): ConversationMarks {
  const isUnseen = ({ createdAt, status }: Turn) =>
    !seen || createdAt > seen.createdAt || (createdAt === seen.createdAt && status !== seen.status);
  const isDoubted = ({ status, dismissed }: Turn) =>
    status === 'checking' || status === 'needs-action' || (status === 'unknown' && !dismissed);
  return {
    unread: turns.filter((turn) => isNews(turn) && isUnseen(turn)).length,
    working: turns.some((turn) => isOpen(turn) && !isDoubted(turn)),
    unresolved: turns.some(isDoubted),
  };
}
