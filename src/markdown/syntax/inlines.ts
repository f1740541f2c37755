// The second phase of parsing: code spans, links, emphasis and the like, within one paragraph, heading or cell.

import type { MarkdownMath } from '../options.ts';
import { emailAddress, readWebAddress } from './autolinks.ts';
import { pairEmphasis, readDelimiter, type Token } from './emphasis.ts';
import { AUTOLINK_IN_ANGLES, INLINE_SYNTAX, LITERAL_IN_ANGLES } from './inline-patterns.ts';
import { MAX_INLINE_MARKS } from './limits.ts';
import { readTarget } from './links.ts';
import { matchAt } from './match-at.ts';
import type { Inline, Links } from './nodes.ts';

const COUNTED_MARKS = /[*_~[\]<`\\@$]/g;

/** A token, and how many characters of the source it took. */
interface TokenMatch {
  token: Token;
  length: number;
}

/** A `[` or `![` that has not been closed yet. */
interface OpenBracket {
  tokenIndex: number;
  sourceIndex: number;
  isImage: boolean;
}

function readCodeSpan(source: string, index: number, backticks: string): TokenMatch | undefined {
  const start = index + backticks.length;
  const runs = /`+/g;
  let closer = matchAt(runs, source, start);
  while (closer && closer[0] !== backticks) closer = runs.exec(source);
  if (!closer) return undefined;
  const content = source.slice(start, closer.index).replaceAll('\n', ' ');
  // One space at each end is padding, which lets code begin or end with a backtick.
  const isPadded = content.startsWith(' ') && content.endsWith(' ') && /[^ ]/.test(content);
  const text = isPadded ? content.slice(1, -1) : content;
  return { token: { type: 'code', text }, length: runs.lastIndex - index };
}

function readAngleBrackets(source: string, index: number): TokenMatch | undefined {
  const [raw, url] = matchAt(AUTOLINK_IN_ANGLES, source, index) ?? [];
  if (raw) {
    const text = raw.slice(1, -1);
    return { token: { type: 'address', url: url ?? `mailto:${text}`, text, raw }, length: raw.length };
  }
  const text = matchAt(LITERAL_IN_ANGLES, source, index)?.[0];
  if (!text) return undefined;
  const isLineBreak = /^<br\s*\/?>$/i.test(text);
  return { token: isLineBreak ? { type: 'br' } : { type: 'literal', text }, length: text.length };
}

export function readInlines(source: string, links: Links, math?: MarkdownMath): Inline[] {
  const markCount = source.match(COUNTED_MARKS)?.length ?? 0;
  if (markCount > MAX_INLINE_MARKS) return [{ type: 'literal', text: source }];

  const tokens: Token[] = [];
  const openBrackets: OpenBracket[] = [];
  /** Links cannot nest, so a bracket that opened before this index can no longer start one. */
  let lastLinkEnd = 0;

  /** If the `]` at `index` ends a link or an image, moves the tokens since its `[` into it. */
  function closeBracket(index: number): TokenMatch | undefined {
    const bracket = openBrackets.pop();
    if (!bracket || (!bracket.isImage && bracket.sourceIndex < lastLinkEnd)) return undefined;
    const target = readTarget(source, bracket.sourceIndex, index + 1, links);
    if (!target) return undefined;
    if (!bracket.isImage) lastLinkEnd = index;
    const { href, title, end } = target;
    const textTokens = tokens.splice(bracket.tokenIndex).slice(1);
    const type = bracket.isImage ? 'image' : 'link';
    return { token: { type, href, title, children: pairEmphasis(textTokens) }, length: end - index };
  }

  /** Returns `undefined` where the match is plain text after all. */
  function readToken(match: RegExpExecArray): TokenMatch | undefined {
    const [mark, email] = match;
    const { index } = match;
    const formula = /^[$\\]/.test(mark) ? math?.read(source.slice(index), false) : undefined;
    if (formula) return { token: { type: 'formula', ...formula }, length: formula.raw.length };
    if (mark.endsWith('\n')) return { token: { type: 'br' }, length: mark.length };
    if (email) return { token: emailAddress(email), length: email.length };
    if (mark === '[' || mark === '![') {
      // It stays as text unless a `]` makes a link of it.
      openBrackets.push({
        tokenIndex: tokens.length,
        sourceIndex: index + mark.length - 1,
        isImage: mark === '![',
      });
      return undefined;
    }
    if (mark === ']') return closeBracket(index);
    if (mark === '<') return readAngleBrackets(source, index);
    if (mark.startsWith('`')) return readCodeSpan(source, index, mark);
    // Only two tildes strike text out. One means a range or "about".
    if (/^[*_]/.test(mark) || mark === '~~')
      return { token: readDelimiter(source, index, mark), length: mark.length };
    if (/^(http|www)/i.test(mark)) {
      const address = readWebAddress(source, index);
      return { token: address, length: address.raw.length };
    }
    return undefined;
  }

  let position = 0;
  let match = matchAt(INLINE_SYNTAX, source, position);
  while (match) {
    const [mark] = match;
    const textBefore = source.slice(position, match.index);
    tokens.push(mark === '\n' ? textBefore.trimEnd() : textBefore);
    const { token, length } = readToken(match) ?? { token: mark, length: mark.length };
    tokens.push(token);
    position = match.index + length;
    match = matchAt(INLINE_SYNTAX, source, position);
  }
  tokens.push(source.slice(position));
  return pairEmphasis(tokens);
}
