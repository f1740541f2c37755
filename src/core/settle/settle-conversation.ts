import type { RunReport } from '../conversation.ts';
import { claimQuestions } from '../history/claim-questions.ts';
import type { TurnRecord } from '../turn.ts';
import type { Read } from './observe.ts';
import { settleTurn } from './settle-turn.ts';

export interface ConversationEvidence extends Omit<Read, 'lookUp' | 'claim' | 'turns'> {
  /** The look-ups that were answered, by turn id. */
  lookUps: Readonly<Record<string, RunReport | undefined>>;
}

/** Applies one read to all of a conversation's turns together, so that no two take the same question or run. */
export function settleConversation(
  before: readonly TurnRecord[],
  { lookUps, ...read }: ConversationEvidence,
  now: number,
): TurnRecord[] {
  const claims = claimQuestions(before, read.state);
  const turns = before.map((turn): TurnRecord => ({ ...turn, question: claims.get(turn.id) }));
  for (const [index, turn] of before.entries()) {
    const own = { lookUp: lookUps[turn.id], claim: claims.get(turn.id) };
    // Replaced in place, so that each turn sees the runs that earlier ones have taken.
    turns[index] = settleTurn(turn, { type: 'read', ...read, ...own, turns }, now);
  }
  return turns;
}
