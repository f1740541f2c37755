import type { Links, MarkedToken, Token, Tokens } from 'marked';
import { lex } from './lex.ts';
import { mend } from './mend.ts';
import type { MarkdownMath } from './options.ts';

export interface Piece {
  source: string;
  /** Absent when the source is shown as plain text. */
  tokens: Token[] | undefined;
  /** The link definitions that the source may use, as text. */
  definitions: string;
  /** The depths of the headings still open after this piece. */
  outline: number[];
}

export type Heading = Tokens.Heading & { level: number };

/** Numbers headings from 2 without gaps, whichever depths were written: the page owns level 1. */
function numberHeadings(tokens: Token[], outline: number[]): number[] {
  for (const token of tokens as MarkedToken[]) {
    if (token.type === 'heading' && token.text) {
      outline = [...outline.filter((depth) => depth < token.depth), token.depth];
      (token as Heading).level = Math.min(outline.length + 1, 6);
    } else if (token.type === 'list') {
      outline = numberHeadings(token.items, outline);
    } else if (token.type === 'blockquote' || token.type === 'list_item') {
      outline = numberHeadings(token.tokens, outline);
    }
  }
  return outline;
}

const noLinks = () => Object.create(null) as Links;

/** A parser that returns the same object for a piece that has not changed since its last call. */
export function createParser(math?: MarkdownMath) {
  let known = new Map<string, Piece>();
  let definitions = new Map<string, Links>();

  function findLinks(sources: string[]): Links {
    const found = new Map<string, Links>();
    for (const source of sources.filter((source) => source.includes(']:'))) {
      const links = definitions.get(source) ?? noLinks();
      if (!definitions.has(source)) lex(source, links, math);
      found.set(source, links);
    }
    definitions = found;
    // Reversed, because the first definition of a name wins.
    return [...found.values()].reduceRight((all, links) => Object.assign(all, links), noLinks());
  }

  return function parse(sources: string[], halfWritten: boolean): Piece[] {
    if (halfWritten) sources = [...sources.slice(0, -1), mend(sources.at(-1)!)];
    const links = findLinks(sources);
    const linksKey = JSON.stringify(links);
    const before = known;
    known = new Map();

    let outline: number[] = [];
    return sources.map((source) => {
      const key = `${outline.join('')} ${source}`;
      const usable = source.includes('[') ? linksKey : '';
      let piece = before.get(key);
      if (piece?.definitions !== usable) {
        const tokens = lex(source, links, math);
        piece = { source, tokens, definitions: usable, outline: numberHeadings(tokens ?? [], outline) };
      }
      known.set(key, piece);
      outline = piece.outline;
      return piece;
    });
  };
}
