import { compareSequences, flawOf, textOf, type Message } from '../../core/message.ts';
import type { Exchange } from '../../core/timeline.ts';
import type { Turn } from '../../core/turn.ts';
import { describeTurn } from '../turn/describe-turn.ts';
import type { Words } from '../internal/use-words.ts';

const MOST_SPOKEN = 1_000;

/** Drops the marks that a screen reader would spell out. */
const withoutMarks = (markdown: string) =>
  markdown
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/^ *(```.*|[#>]+ |[-*] (\[[ x]\] )?|[-|: ]{3,}$)|\*\*|~~|[`|]/gm, '')
    .trim();

function describeReply(reply: Message, words: Words): string {
  const whole = textOf(reply);
  const other = reply.parts.find(({ type }) => type === 'image' || type === 'file' || type === 'data');
  const text =
    withoutMarks(whole.slice(0, MOST_SPOKEN)) || (other && words(other.type === 'image' ? 'image' : 'file'));
  return text ? words(whole.length > MOST_SPOKEN ? 'announce.long-reply' : 'announce.reply', { text }) : '';
}

function describeChange(turn: Turn, was: Turn | undefined, words: Words): string | undefined {
  if (turn.stop === 'unconfirmed' && was?.stop !== turn.stop) return words('stop.unconfirmed');
  if (turn.status === was?.status) return undefined;
  // A card that needs the person says so itself.
  if (['sending', 'accepted', 'running', 'needs-action'].includes(turn.status)) return undefined;
  // Success is quiet, unless the person was last told of a doubt.
  const doubted = was?.status === 'checking' || was?.status === 'unknown' || was?.status === 'not-sent';
  if (turn.status === 'completed') return doubted ? words('announce.completed') : undefined;
  return describeTurn(turn, words)?.text;
}

/** Gives a function that is shown each new layout of one conversation, and says what is news in it. */
export function createNewsReader() {
  let previous: readonly Exchange[] = [];
  let newest: string | undefined;
  let loaded = false;
  const turns = new Map<string, Turn>();

  return (exchanges: readonly Exchange[], ready: boolean, words: Words): string[] => {
    const news: (string | undefined)[] = [];
    const heard = newest;
    const isAfter = (sequence: string, other?: string) => !other || compareSequences(sequence, other) > 0;
    exchanges.forEach((exchange, index) => {
      if (exchange === previous[index]) return;
      const { turn, replies } = exchange;
      const was = turn && turns.get(turn.id);
      const status = turn && (was || loaded) && describeChange(turn, was, words);
      for (const reply of replies) {
        if (isAfter(reply.sequence, newest)) newest = reply.sequence;
        if (!loaded || !isAfter(reply.sequence, heard)) continue;
        const flaw = !turn && flawOf(reply);
        news.push(describeReply(reply, words), flaw ? words(`reply.${flaw}`) : undefined);
      }
      if (status) news.push(status);
      if (turn) turns.set(turn.id, turn);
    });
    previous = exchanges;
    loaded ||= ready;
    return news.filter((line): line is string => !!line);
  };
}
