import { claimQuestions } from './claim-questions.ts';
import type { ConversationState, RunReport } from '../conversation.ts';
import { settleTurn } from './settle-turn.ts';
import type { TurnRecord } from '../turn.ts';

export interface ConversationRead {
  state: ConversationState;
  startedAt: number;
  patienceMs: number;
  /** Look-ups by turn id. Absent if the backend cannot look runs up. */
  runs?: ReadonlyMap<string, RunReport | undefined>;
}

/** Applies one read to all of a conversation's turns, which share out its questions and runs. */
export function settleConversation(
  before: readonly TurnRecord[],
  { runs, ...read }: ConversationRead,
  now: number,
): TurnRecord[] {
  const claims = claimQuestions(before, read.state);
  const turns = before.map((turn): TurnRecord => ({ ...turn, question: claims.get(turn.id) }));
  before.forEach((turn, index) => {
    const lookUp = { canLookUp: runs !== undefined, run: runs?.get(turn.id) };
    turns[index] = settleTurn(
      turn,
      { type: 'read', ...read, ...lookUp, claim: claims.get(turn.id), turns },
      now,
    );
  });
  return turns;
}
