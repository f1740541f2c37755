import type { MarkdownMath } from './options.ts';
import { lex } from './syntax/lex.ts';
import { childrenOf, type Block, type Links, type Node } from './syntax/nodes.ts';

/** One of the pieces that `split` cuts a text into, parsed. */
export interface Piece {
  source: string;
  /** Absent when the source is shown as plain text. */
  blocks: Block[] | undefined;
  /** The link definitions that the source may use, as JSON. The piece is parsed again when they change. */
  definitions: string;
  /** The depths of the headings still open after this piece. */
  outline: number[];
}

/**
 * Gives headings levels from 2 up with no gaps, whichever depths were written, since the page owns level 1.
 * Takes the depths of the headings that are open before these nodes, and returns those open after them.
 */
function numberHeadings(nodes: readonly Node[], outline: number[]): number[] {
  for (const node of nodes) {
    if (typeof node === 'object' && node.type === 'heading' && node.source) {
      outline = [...outline.filter((depth) => depth < node.depth), node.depth];
      node.level = Math.min(outline.length + 1, 6);
    } else {
      outline = numberHeadings(childrenOf(node), outline);
    }
  }
  return outline;
}

/** A parser that returns the same object for a piece that has not changed since its last call. */
export function createParser(math?: MarkdownMath) {
  // Each cache keeps only what the last call used.
  let pieceCache = new Map<string, Piece>();
  let linksCache = new Map<string, Links>();

  function linksDefinedIn(source: string): Links {
    const links: Links = new Map();
    lex(source, links, math);
    return links;
  }

  /** A link may use a definition in any piece, even a later one, so the definitions are gathered first. */
  function findLinks(sources: string[]): Links {
    const previous = linksCache;
    linksCache = new Map();
    for (const source of sources) {
      if (source.includes(']:')) linksCache.set(source, previous.get(source) ?? linksDefinedIn(source));
    }
    // Reversed, because the first definition of a label wins.
    return new Map([...linksCache.values()].reverse().flatMap((links) => [...links]));
  }

  return function parse(sources: string[]): Piece[] {
    const links = findLinks(sources);
    const linksJson = JSON.stringify([...links]);
    const previous = pieceCache;
    pieceCache = new Map();

    let outline: number[] = [];
    return sources.map((source) => {
      // A heading's level depends on the headings before it.
      const key = `${outline.join('')} ${source}`;
      const definitions = source.includes('[') ? linksJson : '';
      let piece = previous.get(key);
      if (piece?.definitions !== definitions) {
        const blocks = lex(source, links, math);
        piece = { source, blocks, definitions, outline: numberHeadings(blocks ?? [], outline) };
      }
      pieceCache.set(key, piece);
      outline = piece.outline;
      return piece;
    });
  };
}
