import type { MarkdownMath } from '../options.ts';
import { readBlocks } from './blocks.ts';
import { readInlines } from './inlines.ts';
import { MAX_NESTING } from './limits.ts';
import { childrenOf, type Block, type Inline, type Links, type Node, type Prose } from './nodes.ts';

const TASK_BOX = /^\[([ xX])\][ \t]+(?=\S)/;

const nestsDeeperThan = (nodes: readonly Node[], limit: number): boolean =>
  nodes.some((node) => limit < 0 || nestsDeeperThan(childrenOf(node), limit - 1));

function readProse({ source, startsItem }: Prose, links: Links, math?: MarkdownMath): Inline[] {
  const box = startsItem ? TASK_BOX.exec(source) : null;
  const inlines = readInlines(source.slice(box?.[0].length).trimEnd(), links, math);
  if (box) inlines.unshift({ type: 'task', done: box[1] !== ' ' });
  return inlines;
}

/**
 * Parses one piece of markdown: first its blocks, then the inline content of each. Link definitions are looked up
 * in `links`, and added to it. Returns `undefined` if the piece passes one of the limits in `limits.ts`.
 */
export function lex(source: string, links: Links, math?: MarkdownMath): Block[] | undefined {
  try {
    const { blocks, prose } = readBlocks(source, links, math);
    for (const block of prose) {
      block.children = readProse(block, links, math);
      if (nestsDeeperThan(block.children, MAX_NESTING)) return undefined;
    }
    return blocks;
  } catch {
    return undefined;
  }
}
