import type { ConversationState } from '../conversation.ts';
import { textOf, type Message } from '../message.ts';
import { byAge, isFinal, type Claim, type TurnRecord } from '../turn.ts';
import { runAnswering } from './positions.ts';

/** What is known while looking for one turn's question. */
export interface QuestionSearch {
  turn: TurnRecord;
  /** All of this browser's turns in the conversation. */
  turns: readonly TurnRecord[];
  state: ConversationState;
  /** The questions between the turn's baseline and its first reply, except those that are surely another turn's. */
  candidates: Message[];
  hasReply: boolean;
  isUnclaimed: (messageId: string) => boolean;
}

function findSameText({ turn, candidates, isUnclaimed }: QuestionSearch) {
  const text = turn.content?.text.trim();
  const matches = text === undefined ? [] : candidates.filter((message) => textOf(message).trim() === text);
  const unclaimed = matches.filter((message) => isUnclaimed(message.id));
  // A turn that has ended keeps its question: a newer copy of the text cannot be its own.
  const kept = isFinal(turn) ? unclaimed.find(({ id }) => id === turn.question?.id) : undefined;
  return { match: kept ?? unclaimed.at(-1), isOnlyMatch: matches.length === 1 };
}

/** Whether a question with the text of `turn` could have come from `other` instead. */
function couldHaveSentIt(other: TurnRecord, turn: TurnRecord): boolean {
  if (other.id === turn.id || other.textHash !== turn.textHash || !other.baseline) return false;
  if (byAge(other, turn) > 0) return true;

  // The browser may have sent the earlier turn twice, so matching by text is unsafe.
  const mayBeRepeated = other.status === 'cancelled' || other.receipt === 'queued';
  if (other.evidence === 'position' && mayBeRepeated) return true;

  if (other.question?.sure) {
    const serverNamedRun = other.runIds.length > 0 && !other.adopted;
    return !serverNamedRun && (other.receipt !== undefined || !turn.baseline?.atRest);
  }
  if (other.status === 'not-sent') return false;
  // The earlier message can still arrive only if the server took it, or it had something to wait behind.
  return (
    other.receipt !== undefined ||
    !other.baseline.atRest ||
    other.baseline.sequence !== turn.baseline?.sequence
  );
}

/** The question with the turn's text. The match is sure only if no other message or turn competes for it. */
export function hasSameText(search: QuestionSearch): Claim | undefined {
  const { turn, turns, state } = search;
  if (turn.sentAgain) return undefined;
  const { match, isOnlyMatch } = findSameText(search);
  if (!match) return undefined;
  const answeredByItsRun =
    turn.possibleRunId !== undefined && runAnswering(match, state) === turn.possibleRunId;
  const sure = isOnlyMatch && (answeredByItsRun || !turns.some((other) => couldHaveSentIt(other, turn)));
  // A guess does not overturn the server's refusal.
  if (!sure && turn.status === 'not-sent') return undefined;
  return { id: match.id, sure };
}

/** If a message was sent again and both copies arrive, the first turn takes the spare one: two bubbles, not three. */
export function isSpareCopy(search: QuestionSearch): Claim | undefined {
  if (!search.turn.sentAgain) return undefined;
  const { match } = findSameText(search);
  return match && { id: match.id, sure: false };
}
