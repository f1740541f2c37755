import { compareSequences, flawOf, type Message } from '../../core/message.ts';
import type { Exchange } from '../../core/timeline.ts';
import type { Turn } from '../../core/turn.ts';
import type { Words } from '../internal/use-words.ts';
import { describeChange, describeReply } from './describe-news.ts';

/**
 * The replies that have not been seen, and come after all those that have: one that appears higher up is old
 * history. Sequences are compared only within one read, because a graph that trims its history renumbers it.
 */
function findNewReplies(exchanges: readonly Exchange[], seenIds: ReadonlySet<string>): Set<Message> {
  const unseen: Message[] = [];
  let lastSeen: string | undefined;
  for (const { replies } of exchanges) {
    for (const reply of replies) {
      if (!seenIds.has(reply.id)) unseen.push(reply);
      else if (isAfter(reply, lastSeen)) lastSeen = reply.sequence;
    }
  }
  return new Set(unseen.filter((reply) => isAfter(reply, lastSeen)));
}

const isAfter = (message: Message, sequence: string | undefined) =>
  sequence === undefined || compareSequences(message.sequence, sequence) > 0;

/** Makes a function that takes each new transcript of one conversation, and returns the lines to announce. */
export function createNewsReader() {
  const seenReplyIds = new Set<string>();
  const seenTurns = new Map<string, Turn>();
  let previous: readonly Exchange[] = [];
  /** What the first read brings is history, not news. */
  let hasLoaded = false;

  return function readNews(exchanges: readonly Exchange[], historyIsReady: boolean, words: Words): string[] {
    const changed = exchanges.filter((exchange, index) => exchange !== previous[index]);
    // Searching a long history is slow, and most changes bring no reply.
    const hasUnseenReply = changed.some(({ replies }) => replies.some(({ id }) => !seenReplyIds.has(id)));
    const newReplies = hasLoaded && hasUnseenReply ? findNewReplies(exchanges, seenReplyIds) : undefined;
    const lines: (string | undefined)[] = [];

    for (const { turn, replies } of changed) {
      for (const reply of replies) {
        seenReplyIds.add(reply.id);
        if (!newReplies?.has(reply)) continue;
        lines.push(describeReply(reply, words));
        // Where there is a turn, its status says what is wrong with the reply.
        const flaw = flawOf(reply);
        if (flaw && !turn) lines.push(words(`reply.${flaw}`));
      }
      if (turn) {
        const before = seenTurns.get(turn.id);
        if (before || hasLoaded) lines.push(describeChange(turn, before, words));
        seenTurns.set(turn.id, turn);
      }
    }

    previous = exchanges;
    if (historyIsReady) hasLoaded = true;
    return lines.filter((line): line is string => !!line);
  };
}
