import { closesFence, FENCE, LIST_MARKER } from './syntax/block-markers.ts';
import { CODE_INDENT, Line } from './syntax/line.ts';
import { TABLE_RULE } from './syntax/tables.ts';

/** A list, table or paragraph with more characters than this continues in a new piece. */
const MAX_PIECE_LENGTH = 12_000;
/** After this many pieces, small blocks are grouped into pieces of `GROUPED_LENGTH`, so that the pieces stay few. */
export const MANY_PIECES = 200;
const GROUPED_LENGTH = 2000;

const QUOTE_OR_HEADING = /^(>|#+ )/;

/**
 * Cuts a text into pieces, wherever a new top-level block is sure to start. Each piece can be parsed alone, so a
 * long text can be parsed a slice at a time, and a growing one only at its end.
 */
export function split(source: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  let previousLine = '';
  /** The header and rule of the open table, which are repeated if it has to be cut. */
  let tableHead = '';
  /** How far the lines of the open top-level list item are indented, or 0. */
  let itemIndent = 0;
  let openFence: string | undefined;

  function readOutsideFence(lineSource: string) {
    const line = new Line(lineSource);
    const { text, indent } = line;
    const followsBlank = !/[^ \t]/.test(previousLine);
    const isInItem = itemIndent > 0 && indent >= itemIndent;
    const isTopLevel = text !== '' && indent < CODE_INDENT && !isInItem;
    const listMarker = isTopLevel ? LIST_MARKER.exec(text)?.[0] : undefined;
    openFence = isTopLevel ? FENCE.exec(text)?.[0] : undefined;
    if (followsBlank || listMarker || openFence) tableHead = '';

    const continuesList = itemIndent > 0 && listMarker !== undefined;
    const isGrouping = pieces.length >= MANY_PIECES && piece.length <= GROUPED_LENGTH;
    const wantsCut = (followsBlank && !continuesList && !isGrouping) || piece.length > MAX_PIECE_LENGTH;
    const canCut = text !== '' && indent === 0 && piece !== '';
    if (wantsCut && canCut) {
      pieces.push(piece);
      piece = tableHead;
    }

    if (!tableHead && !followsBlank && TABLE_RULE.test(lineSource))
      tableHead = `${previousLine}\n${lineSource}\n`;
    if (listMarker) itemIndent = line.takeListMarker(listMarker);
    else if (isTopLevel && (followsBlank || openFence || QUOTE_OR_HEADING.test(text))) itemIndent = 0;
  }

  function readInsideFence(lineSource: string, fence: string) {
    const { text, indent } = new Line(lineSource);
    if (indent < CODE_INDENT && closesFence(fence, text)) openFence = undefined;
  }

  for (const lineSource of source.split(/\r\n?|\n/)) {
    if (openFence) readInsideFence(lineSource, openFence);
    else readOutsideFence(lineSource);
    piece += `${lineSource}\n`;
    previousLine = lineSource;
  }

  // The source's last line had no line break of its own.
  return [...pieces, piece.slice(0, -1)];
}
