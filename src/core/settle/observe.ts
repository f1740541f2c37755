import { isIntact, isOwnMessage, isRunActive, mayBeQuestion, startOf } from './claim-questions.ts';
import type { ConversationState, RunReport } from '../conversation.ts';
import type { Message } from '../message.ts';
import type { Claim, TurnRecord } from '../turn.ts';

/** One successful read, as it bears on one turn. */
export interface Read {
  state: ConversationState;
  startedAt: number;
  /** The turn's question, from `claimQuestions`. */
  claim: Claim | undefined;
  /** All of this browser's turns in the conversation. */
  turns: readonly TurnRecord[];
  /** The backend can look runs up. */
  canLookUp?: boolean;
  /** A look-up of the turn's run, made just before the state was read. */
  run?: RunReport;
}

/** The terms that the rules are written in. */
export interface Observation extends Read {
  idle: boolean;
  /** The active run is this turn's. */
  active: boolean;
  /** Its question, if that is sure and still in the history. */
  question: Message | undefined;
  /** The messages between its question and the next. */
  answers: Message[];
  nextQuestion: Message | undefined;
  lastOwn: Message | undefined;
  /** The baseline was at rest, and its question is the first since. */
  cleanStart: boolean;
}

export function observe(turn: TurnRecord, read: Read): Observation {
  const { state, claim } = read;
  const since = state.messages.slice(startOf(turn, state.messages));
  const at = claim?.sure ? since.findIndex((message) => message.id === claim.id) : -1;
  const later = at < 0 ? [] : since.slice(at + 1);
  const next = later.findIndex(mayBeQuestion);
  return {
    ...read,
    idle: !state.activeRun,
    active: isRunActive(turn, state),
    question: since[at],
    answers: next < 0 ? later : later.slice(0, next),
    nextQuestion: later[next],
    lastOwn: since.findLast((message) => isOwnMessage(turn, message)),
    cleanStart:
      turn.baseline?.atRest === true &&
      at >= 0 &&
      since.findIndex(mayBeQuestion) === at &&
      isIntact(turn, state.messages),
  };
}
