import { claimQuestions } from './history/claim-questions.ts';
import { isIntact } from './history/positions.ts';
import type { ConversationState, PendingCall } from './conversation.ts';
import { compareSequences, type Message, type Part } from './message.ts';
import { findWaiting } from './tools/pending-calls.ts';
import { holdsSend, isOpen, type Turn, type TurnRecord } from './turn.ts';

/** A question with what followed it: the unit that a transcript draws. */
export interface Exchange {
  /** Stays the same when a pending question becomes a stored one. */
  key: string;
  /** Present if this browser submitted the question. */
  turn?: Turn;
  /** Absent for replies that open the history or have lost their question. */
  question?: Message;
  /** The question is drawn from its turn, because the history does not hold it. */
  pending: boolean;
  replies: readonly Message[];
  /** The calls that its run waits for. A reply may show the same ones. */
  pendingCalls?: readonly PendingCall[];
}

/** An exchange while it is being laid out. */
interface Row extends Exchange {
  replies: Message[];
  /** Where it stands in the history. Absent for one that comes before every message. */
  sequence?: string;
}

/** A row for a turn whose question is not in the history. */
function rowOfTurn(turn: TurnRecord, state: ConversationState | undefined, sequence?: string): Row {
  // If the question was seen in the history and compaction has removed it, the bubble must not come back.
  const wasRemoved = state && turn.question?.sure && !isIntact(turn, state.messages);
  const question = wasRemoved ? undefined : pendingQuestion(turn);
  return { key: `turn:${turn.id}`, turn, question, pending: question !== undefined, replies: [], sequence };
}

function rowOfMessage(first: Message, turn?: TurnRecord): Row {
  return {
    key: turn ? `turn:${turn.id}` : `message:${first.id}`,
    turn,
    question: first.role === 'user' ? first : undefined,
    pending: false,
    replies: [],
    sequence: first.sequence,
  };
}

/** Groups the stored messages into rows. `rowByTurn` holds the turns that have found their place. */
function groupHistory(state: ConversationState | undefined, turns: readonly TurnRecord[]) {
  const claims = state && claimQuestions(turns, state);
  const turnByQuestion = new Map(turns.map((turn) => [claims?.get(turn.id)?.id, turn]));
  const turnByRun = new Map(turns.flatMap((turn) => turn.runIds.map((runId) => [runId, turn] as const)));
  const rowByTurn = new Map<Turn, Row>();
  const rows: Row[] = [];

  function add(row: Row) {
    rows.push(row);
    if (row.turn) rowByTurn.set(row.turn, row);
    return row;
  }

  let current: Row | undefined;
  for (const message of state?.messages ?? []) {
    if (message.role === 'user') {
      const turn = turnByQuestion.get(message.id);
      current = add(rowOfMessage(message, turn && !rowByTurn.has(turn) ? turn : undefined));
    } else if (message.role === 'assistant' || message.unreadable) {
      // By run first, because an interrupted reply can be stored after the next question.
      const turn = message.runId === undefined ? undefined : turnByRun.get(message.runId);
      if (turn) {
        const row = rowByTurn.get(turn) ?? add(rowOfTurn(turn, state, message.sequence));
        row.replies.push(message);
      } else {
        current ??= add(rowOfMessage(message));
        current.replies.push(message);
      }
    }
  }
  return { rows, rowByTurn };
}

function isLater(a: Row, b: Row): boolean {
  return (
    a.sequence !== undefined && (b.sequence === undefined || compareSequences(a.sequence, b.sequence) > 0)
  );
}

/** Lays the history and this browser's turns out as one list. `turns` come oldest first. */
export function buildTimeline(
  state: ConversationState | undefined,
  turns: readonly TurnRecord[],
): Exchange[] {
  const { rows, rowByTurn } = groupHistory(state, turns);

  // A turn that is not in the history goes last while it is open, and afterwards stays where it was sent.
  const openRows: Row[] = [];
  for (const turn of turns.filter((each) => !rowByTurn.has(each))) {
    const row = rowOfTurn(turn, state, turn.baseline?.sequence ?? turn.after);
    if (!row.question && !holdsSend(turn)) continue;
    if (isOpen(turn)) openRows.push(row);
    else rows.splice(rows.findLastIndex((other) => !isLater(other, row)) + 1, 0, row);
  }
  const all = [...rows, ...openRows];

  const waiting = findWaiting(state, turns);
  if (waiting) {
    const ownRow = waiting.turn && all.find(({ turn }) => turn === waiting.turn);
    const row = ownRow ?? rows.findLast(({ pending }) => !pending);
    if (row) row.pendingCalls = waiting.calls;
  }
  return all;
}

const pendingQuestions = new WeakMap<object, Message>();

function pendingQuestion({ id, content }: TurnRecord): Message | undefined {
  if (!content) return undefined;
  // One object per content, so that the bubble is not drawn again at each change of status.
  let message = pendingQuestions.get(content);
  if (!message) {
    message = {
      id: `turn:${id}`,
      sequence: '0',
      role: 'user',
      parts: [
        { type: 'text', text: content.text },
        ...(content.files ?? []).map(({ name, preview, omitted }): Part =>
          preview && !omitted ? { type: 'image', url: preview, name } : { type: 'file', name, omitted },
        ),
      ],
    };
    pendingQuestions.set(content, message);
  }
  return message;
}

/** Keeps each unchanged exchange's identity, so that only changed ones are drawn again. */
export function reuseExchanges(
  previous: readonly Exchange[],
  next: readonly Exchange[],
): readonly Exchange[] {
  // Most keep their place, and looking thousands up by key would cost more than laying them out.
  const moved = previous.filter((exchange, index) => exchange.key !== next[index]?.key);
  const known = new Map(moved.map((exchange) => [exchange.key, exchange]));
  const reused = next.map((exchange, index) => {
    const old = previous[index]?.key === exchange.key ? previous[index] : known.get(exchange.key);
    const same =
      old &&
      old.turn === exchange.turn &&
      old.question === exchange.question &&
      old.pendingCalls === exchange.pendingCalls &&
      old.replies.length === exchange.replies.length &&
      old.replies.every((reply, index) => reply === exchange.replies[index]);
    return same ? old : exchange;
  });
  return reused.length === previous.length && reused.every((item, index) => item === previous[index])
    ? previous
    : reused;
}
