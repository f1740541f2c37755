import { Lexer, Tokenizer, type Links, type MarkedOptions, type Token, type Tokens } from 'marked';
import cjkFriendly from 'marked-cjk-friendly';
import type { MarkdownMath } from './options.ts';

const DEEPEST = 24;
/** How many times over the lexer may read a piece. Nesting and backtracking both read it again. */
const MOST_READS = 30;
/** The lexer may search the rest of a paragraph at each mark, so their number is bounded. */
const MOST_MARKS = 1000;
const MARK = /[*_~[<`\\@$]/g;
/** The lexer reads a bare address again for each closing mark that it trims off. */
const ENDLESS_ADDRESS = /(?::\/\/|www\.)\S{4000}/;

/** Angle brackets say where an address ends. With a space inside them, a guess at its end would be wrong. */
const BROKEN_ADDRESS = /^<(?=[^<> \n]* ) ?https?:[^<>\n]*>/;

const CJK = /[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\ufe30-\uffee\u{20000}-\u{3ffff}]/u;
const cjk = cjkFriendly().tokenizer!;

class ChatTokenizer extends Tokenizer {
  hasCjk = false;
  mayUnderline = false;

  // These two patterns take milliseconds to compile, and most replies need neither.
  override blockquote(source: string) {
    return /^ {0,3}>/.test(source) ? super.blockquote(source) : undefined;
  }

  override lheading(source: string) {
    return this.mayUnderline ? super.lheading(source) : undefined;
  }

  override html() {
    return undefined;
  }

  // Unlike the original, a tag does not change how the text after it is read.
  override tag(source: string) {
    const raw = (this.rules.inline.tag.exec(source) ?? BROKEN_ADDRESS.exec(source))?.[0];
    return raw ? ({ type: 'html', raw } as Tokens.Tag) : undefined;
  }

  // The CJK rules depart from CommonMark in corners, so other text does without them.
  override emStrong(...args: Parameters<Tokenizer['emStrong']>) {
    return this.hasCjk ? cjk.emStrong!.apply(this, args) || undefined : super.emStrong(...args);
  }

  // One tilde means a range or "about".
  override del(...args: Parameters<Tokenizer['del']>) {
    if (!args[0].startsWith('~~')) return undefined;
    return this.hasCjk ? cjk.del!.apply(this, args) || undefined : super.del(...args);
  }
}

/** Gives up by counting work, not time, so that a server and a browser agree on the result. */
class BoundedLexer extends Lexer {
  budget = 0;
  depth = 0;

  bounded<Result>(source: string, read: () => Result): Result {
    this.budget -= source.length;
    if (++this.depth > DEEPEST || this.budget < 0) throw new RangeError('The markdown nests too deeply.');
    const result = read();
    this.depth--;
    return result;
  }

  override blockTokens<List extends Token[]>(source: string, tokens?: List, clipped?: boolean) {
    return this.bounded(source, () => super.blockTokens(source, tokens, clipped) as List);
  }

  override inlineTokens(source: string, tokens: Token[] = []) {
    if ((source.match(MARK)?.length ?? 0) <= MOST_MARKS && !ENDLESS_ADDRESS.test(source)) {
      return this.bounded(source, () => super.inlineTokens(source, tokens));
    }
    tokens.push({ type: 'literal', raw: source });
    return tokens;
  }
}

function formulas(math: MarkdownMath): MarkedOptions['extensions'] {
  const reader = (block: boolean) => (source: string) => {
    const formula = math.read(source, block);
    return formula && { type: 'formula', block, ...formula };
  };
  return {
    renderers: {},
    childTokens: {},
    block: [reader(true)],
    inline: [reader(false)],
    startInline: [(source) => source.indexOf('$')],
  };
}

/** The tokens of one piece, or nothing if it is too tangled. Definitions are read from and added to `links`. */
export function lex(source: string, links: Links, math?: MarkdownMath): Token[] | undefined {
  const tokenizer = new ChatTokenizer();
  tokenizer.hasCjk = CJK.test(source);
  tokenizer.mayUnderline = /[=-]\s*$/m.test(source);
  const lexer = new BoundedLexer({ gfm: true, tokenizer, extensions: math && formulas(math) });
  lexer.budget = source.length * MOST_READS;
  lexer.tokens.links = links;
  try {
    return lexer.lex(source);
  } catch {
    return undefined;
  }
}
