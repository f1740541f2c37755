import { matchAt } from './match-at.ts';
import type { Links, Target } from './nodes.ts';

const LABEL = /\[((?:[^\\[\]]|\\[^]){0,999})\]/y;
/** White space with at most one line break. */
const SPACE = /[ \t]*\n?[ \t]*/y;
const HREF_IN_ANGLES = /<((?:[^\\<>\n]|\\.)*)>/y;
/** In double quotes, single quotes or parentheses. */
const TITLE = /"(?:[^\\"]|\\[^])*"|'(?:[^\\']|\\[^])*'|\((?:[^\\()]|\\[^])*\)/y;
const LINE_END = /[ \t]*(?:\n|$)/y;
const MAX_NESTED_PARENTHESES = 32;

/** A target, and the index in the source just after it. */
type TargetMatch = Target & { end: number };

const skipSpace = (source: string, index: number) => index + matchAt(SPACE, source, index)![0].length;

/** Neither white space nor a control character. */
const isPrintable = (char: string | undefined) => char !== undefined && char > ' ';

/** Labels match whatever their case and spacing. Going through both cases makes "ẞ" match "ss". */
const normaliseLabel = (label: string) => label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();

function readHref(source: string, start: number): TargetMatch | undefined {
  if (source[start] === '<') {
    const match = matchAt(HREF_IN_ANGLES, source, start);
    return match ? { href: match[1]!, end: start + match[0].length } : undefined;
  }
  let end = start;
  let openParentheses = 0;
  while (isPrintable(source[end]) && openParentheses < MAX_NESTED_PARENTHESES) {
    const char = source[end];
    if (char === ')' && openParentheses === 0) break;
    if (char === '(') openParentheses++;
    if (char === ')') openParentheses--;
    const escapesNext = char === '\\' && isPrintable(source[end + 1]);
    end += escapesNext ? 2 : 1;
  }
  return openParentheses > 0 ? undefined : { href: source.slice(start, end), end };
}

/** Extends the match over a title, if one follows it after a space. */
function withTitle(source: string, href: TargetMatch): TargetMatch {
  const start = skipSpace(source, href.end);
  const title = start > href.end ? matchAt(TITLE, source, start)?.[0] : undefined;
  return title ? { ...href, title: title.slice(1, -1), end: start + title.length } : href;
}

/** Reads `(href "title")`. */
function readInlineTarget(source: string, start: number): TargetMatch | undefined {
  if (source[start] !== '(') return undefined;
  const href = readHref(source, skipSpace(source, start + 1));
  if (!href) return undefined;
  const target = withTitle(source, href);
  const close = skipSpace(source, target.end);
  return source[close] === ')' ? { ...target, end: close + 1 } : undefined;
}

/** Looks up `[text][label]`. In `[text][]` and `[text]`, the text is the label. */
function readReference(
  source: string,
  textStart: number,
  textEnd: number,
  links: Links,
): TargetMatch | undefined {
  const [suffix = '', label] = matchAt(LABEL, source, textEnd) ?? [];
  const text = matchAt(LABEL, source, textStart);
  const textAsLabel = text?.[0].length === textEnd - textStart ? text[1]! : '';
  const target = links.get(normaliseLabel(label || textAsLabel));
  return target && { ...target, end: textEnd + suffix.length };
}

/** Where a link leads, if it is one. Its text, brackets included, is `source.slice(textStart, textEnd)`. */
export function readTarget(
  source: string,
  textStart: number,
  textEnd: number,
  links: Links,
): TargetMatch | undefined {
  return readInlineTarget(source, textEnd) ?? readReference(source, textStart, textEnd, links);
}

/** Moves the `[label]: href "title"` definitions that a paragraph begins with into `links`. Returns the rest of it. */
export function takeDefinitions(source: string, links: Links): string {
  const [bracketed = '', label = ''] = matchAt(LABEL, source, 0) ?? [];
  const key = normaliseLabel(label);
  if (!key || source[bracketed.length] !== ':') return source;
  const hrefStart = skipSpace(source, bracketed.length + 1);
  const href = readHref(source, hrefStart);
  if (!href || href.end === hrefStart) return source;
  // A definition must end its line. What looks like its title may instead be the start of the next line's text.
  for (const target of [withTitle(source, href), href]) {
    const lineEnd = matchAt(LINE_END, source, target.end);
    if (!lineEnd) continue;
    if (!links.has(key)) links.set(key, { href: target.href, title: target.title });
    return takeDefinitions(source.slice(target.end + lineEnd[0].length), links);
  }
  return source;
}
