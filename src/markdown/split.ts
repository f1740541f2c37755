const ITEM = /^ {0,3}(?:[-+*]|\d{1,9}[.)])(?:[ \t]|$)/;
const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
export const TABLE_RULE = /^(?=.*\|)(?=[^-]*-)[ \t|:-]+$/;

/** A list, table or paragraph beyond this many characters continues in a new piece. */
const LONGEST = 12_000;
/** After this many pieces small blocks share one, so that the pieces stay few. */
export const MANY = 200;
const SHARED = 2000;

/**
 * Cuts a text where a new top-level block is sure to start, in one pass over its lines. Each piece can be
 * lexed alone, which is what lets a long text be lexed in slices and a growing one only at its end.
 */
export function split(text: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  let previous = '';
  let tableHead = '';
  let inList = false;
  let closer: RegExp | undefined;

  for (const line of text.split(/\r\n?|\n/)) {
    const afterBlank = !/[^ \t]/.test(previous);
    if (closer) {
      if (closer.test(line)) closer = undefined;
    } else {
      const flush = /^\S/.test(line);
      const item = ITEM.test(line);
      const fence: string | undefined = flush || !inList ? FENCE.exec(line)?.[1] : undefined;
      if (afterBlank || item || fence) tableHead = '';

      const starts = afterBlank && !(inList && item) && (pieces.length < MANY || piece.length > SHARED);
      if (flush && piece && (starts || piece.length > LONGEST)) {
        pieces.push(piece);
        piece = tableHead;
      }

      if (!tableHead && !afterBlank && TABLE_RULE.test(line)) tableHead = `${previous}\n${line}\n`;
      inList = item || (inList && !(flush && (afterBlank || fence)));
      if (fence) closer = new RegExp(`^ {0,3}${fence[0]}{${fence.length},}[ \\t]*$`);
    }
    piece += `${line}\n`;
    previous = line;
  }

  return [...pieces, piece.slice(0, -1)];
}
