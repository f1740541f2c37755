import type { ConversationState } from '../conversation.ts';
import { indexAfter, textOf, type Message } from '../message.ts';
import { byAge, isFinal, type Claim, type TurnRecord } from '../turn.ts';

export function isOwnMessage(turn: TurnRecord, message: Message): boolean {
  return message.role === 'assistant' && message.runId !== undefined && turn.runIds.includes(message.runId);
}

export function isRunActive(turn: TurnRecord, { activeRun }: ConversationState): boolean {
  return activeRun?.id !== undefined && turn.runIds.includes(activeRun.id);
}

/** A message whose role could not be read may be a question too. */
export function mayBeQuestion(message: Message): boolean {
  return message.role === 'user' || (message.role === 'other' && message.unreadable === true);
}

/** Whether the history still holds everything that was added since the turn's baseline. */
export function isIntact(turn: TurnRecord, messages: readonly Message[]): boolean {
  const { sequence, messageId } = turn.baseline ?? {};
  if (sequence === undefined) return messages[0] === undefined || messages[0].role === 'user';
  // A summary can take over the sequence of a message that it replaced.
  return messages[indexAfter(messages, sequence) - 1]?.id === messageId;
}

/** The index at which what was added since the turn's baseline begins. */
export function startOf(turn: TurnRecord, messages: readonly Message[]): number {
  const start = indexAfter(messages, turn.baseline?.sequence);
  // Where sequences are indexes, trimming the history moves the question below its baseline.
  const named = isIntact(turn, messages) ? -1 : messages.findIndex(({ turnId }) => turnId === turn.id);
  return named < 0 ? start : Math.min(named, start);
}

interface Search {
  turn: TurnRecord;
  state: ConversationState;
  turns: readonly TurnRecord[];
  /** Questions above its baseline and before its first reply, less those that others surely own. */
  candidates: Message[];
  replied: boolean;
  isFree: (id: string) => boolean;
}

type Rule = (search: Search) => Claim | undefined;

const surely = (message: Message | undefined) => message && { id: message.id, sure: true };

const namesThisTurn: Rule = ({ turn, candidates }) => surely(candidates.find((m) => m.turnId === turn.id));

const newestWhileActive: Rule = ({ turn, state, candidates }) =>
  isRunActive(turn, state) ? surely(candidates.at(-1)) : undefined;

const onlyOneOnceItRan: Rule = ({ turn, state, candidates, replied }) =>
  // Without a reply to bound them, the one that compaction left may be someone else's.
  candidates.length === 1 && (replied || turn.ranAt !== undefined) && isIntact(turn, state.messages)
    ? surely(candidates[0])
    : undefined;

const remembered: Rule = ({ turn }) => (turn.question?.sure ? turn.question : undefined);

function matchText({ turn, candidates, isFree }: Search) {
  const text = turn.content?.text.trim();
  const matches = text === undefined ? [] : candidates.filter((message) => textOf(message).trim() === text);
  const free = matches.filter((message) => isFree(message.id));
  // Once its run has ended, a newer copy cannot be its own.
  const kept = isFinal(turn) ? free.find(({ id }) => id === turn.question?.id) : undefined;
  return { only: matches.length === 1, match: kept ?? free.at(-1) };
}

/** The run of the first reply to a question, or the active run if nothing follows it. */
export function runAnswering(question: Message, { messages, activeRun }: ConversationState) {
  const next = messages
    .slice(indexAfter(messages, question.sequence))
    .find((message) => message.role === 'assistant' || mayBeQuestion(message));
  return next ? (next.role === 'assistant' ? next.runId : undefined) : activeRun?.id;
}

const sameText: Rule = (search) => {
  const { turn, turns, state } = search;
  if (turn.sentAgain) return undefined;
  const { only, match } = matchText(search);
  const named =
    match && turn.possibleRunId !== undefined && runAnswering(match, state) === turn.possibleRunId;
  const sure = only && (named || !turns.some((other) => isRival(turn, other)));
  // A refusal stands until the message is surely there.
  return match && (sure || turn.status !== 'not-sent') ? { id: match.id, sure } : undefined;
};

/** If both copies of a message that was sent again arrive, there are two bubbles, not three. */
const leftOverCopy: Rule = (search) => {
  const match = search.turn.sentAgain && matchText(search).match;
  return match ? { id: match.id, sure: false } : undefined;
};

const rememberedGuess: Rule = ({ turn }) => turn.question;

/** Whether a question with this turn's text could as well have come from `other`. */
function isRival(turn: TurnRecord, other: TurnRecord): boolean {
  if (other.id === turn.id || other.textHash !== turn.textHash || !other.baseline) return false;
  if (byAge(other, turn) > 0) return true;
  // These are the marks of a request that the browser repeated, whose second copy may be yet to show.
  if (other.evidence === 'position' && (other.status === 'cancelled' || other.receipt === 'queued'))
    return true;
  const unnamed = other.runIds.length === 0 || other.adopted === true;
  if (other.question?.sure) return unnamed && (other.receipt !== undefined || !turn.baseline?.atRest);
  if (other.status === 'not-sent') return false;
  // An earlier copy can still turn up only if it had something to wait behind.
  return (
    other.receipt !== undefined ||
    !other.baseline.atRest ||
    other.baseline.sequence !== turn.baseline?.sequence
  );
}

const RULES = [
  namesThisTurn,
  remembered,
  newestWhileActive,
  onlyOneOnceItRan,
  sameText,
  leftOverCopy,
  rememberedGuess,
];

/** Gives each turn its question, by turn id. No question goes to two turns. */
export function claimQuestions(turns: readonly TurnRecord[], state: ConversationState): Map<string, Claim> {
  const claims = new Map<string, Claim>();
  const taken = new Map<string, Claim>();
  const isFree = (id: string) => !taken.has(id);
  const inOrder = turns
    .filter((turn) => turn.baseline)
    .sort((a, b) => Number(b.runIds.length > 0) - Number(a.runIds.length > 0) || byAge(b, a));

  for (const rule of RULES) {
    for (const turn of inOrder) {
      if (claims.has(turn.id)) continue;
      // Spares a search of the history for each of the many turns that are long settled.
      if (turn.question?.sure && rule === namesThisTurn) continue;
      const found = rule === remembered ? { candidates: [], replied: false } : findCandidates(turn, state);
      const candidates = found.candidates.filter(
        (message) => !taken.get(message.id)?.sure && (message.turnId ?? turn.id) === turn.id,
      );
      const claim = rule({ turn, state, turns, candidates, replied: found.replied, isFree });
      if (!claim || !isFree(claim.id)) continue;
      claims.set(turn.id, claim);
      taken.set(claim.id, claim);
    }
  }
  return claims;
}

function findCandidates(turn: TurnRecord, { messages }: ConversationState) {
  const candidates: Message[] = [];
  for (let index = startOf(turn, messages); index < messages.length; index++) {
    const message = messages[index]!;
    if (isOwnMessage(turn, message)) return { candidates, replied: true };
    if (message.role === 'user') candidates.push(message);
  }
  return { candidates, replied: false };
}
