import { claimQuestions, isIntact } from './settle/claim-questions.ts';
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

interface Draft extends Exchange {
  replies: Message[];
  /** Where it stands in the history. Absent for one that comes before it all. */
  sequence?: string;
}

const isShown = (message: Message) => message.role === 'assistant' || message.unreadable;

/** Lays the history and this browser's turns out as one list. `turns` come oldest first. */
export function buildTimeline(
  state: ConversationState | undefined,
  turns: readonly TurnRecord[],
): Exchange[] {
  const claims = state && claimQuestions(turns, state);
  const byQuestion = new Map(turns.map((turn) => [claims?.get(turn.id)?.id, turn]));
  const byRun = new Map(turns.flatMap((turn) => turn.runIds.map((runId) => [runId, turn] as const)));
  const placed = new Map<TurnRecord, Draft>();
  const list: Draft[] = [];

  // A question that compaction took is gone; one that only another tab has read yet is still to come.
  const bubbleOf = (turn: TurnRecord) =>
    state && turn.question?.sure && !isIntact(turn, state.messages) ? undefined : pendingQuestion(turn);

  const open = (turn: TurnRecord | undefined, first: Message, question?: Message) => {
    const own = turn && !question ? bubbleOf(turn) : undefined;
    const key = turn ? `turn:${turn.id}` : `message:${first.id}`;
    const draft: Draft = {
      key,
      turn,
      question: question ?? own,
      pending: !!own,
      replies: [],
      sequence: first.sequence,
    };
    if (turn) placed.set(turn, draft);
    list.push(draft);
    return draft;
  };

  let current: Draft | undefined;
  for (const message of state?.messages ?? []) {
    if (message.role === 'user') {
      const turn = byQuestion.get(message.id);
      current = open(turn && !placed.has(turn) ? turn : undefined, message, message);
    } else if (isShown(message)) {
      // An interrupted reply can be stored after the next question, yet belongs with its own.
      const turn = message.runId === undefined ? undefined : byRun.get(message.runId);
      const home = turn ? (placed.get(turn) ?? open(turn, message)) : (current ??= open(undefined, message));
      home.replies.push(message);
    }
  }

  const waiting: Draft[] = [];
  for (const turn of turns) {
    if (placed.has(turn)) continue;
    const question = bubbleOf(turn);
    if (!question && !holdsSend(turn)) continue;
    const sequence = turn.baseline ? turn.baseline.sequence : turn.after;
    const draft: Draft = {
      key: `turn:${turn.id}`,
      turn,
      question,
      pending: !!question,
      replies: [],
      sequence,
    };
    if (isOpen(turn)) waiting.push(draft);
    else list.splice(list.findLastIndex((other) => !isLater(other, draft)) + 1, 0, draft);
  }
  const asked = findWaiting(state, turns);
  const all = [...list, ...waiting];
  const asker =
    asked &&
    (all.find(({ turn }) => turn && turn === asked.turn) ?? list.findLast(({ pending }) => !pending));
  if (asker) asker.pendingCalls = asked.calls;
  return all;
}

function isLater(a: Draft, b: Draft): boolean {
  return (
    a.sequence !== undefined && (b.sequence === undefined || compareSequences(a.sequence, b.sequence) > 0)
  );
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
