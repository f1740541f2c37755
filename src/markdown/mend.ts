import { mendLine } from './mend-line.ts';
import { cellsOf, TABLE_RULE } from './syntax/tables.ts';

/** A code fence, perhaps inside a quote or a list item. The groups are the fence and the rest of the line. */
const FENCE_LINE = /^[ \t>]*(?:(?:[-+*]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
/** A line that may be turning into a closing fence. */
const PARTIAL_FENCE = /^[\s>]*(`*|~*)$/;
/** A line that so far holds only the start of a list item, heading, rule, quote or fence. */
const ONLY_MARKERS = /^(?:[\s>#=*_+`~-]|\d{1,9}[.)])*(?:\[[ xX]?\]? ?)?$/;
const EMPTY_ROW = /^[\s|]*$/;
const PARTIAL_TABLE_RULE = /^[\s|:-]*$/;
/** A last `~` or `\`, whose meaning depends on the next character. */
const DANGLING_MARK = /(?<!~)~$|(?<!\\)\\$/;

// Mending runs on every streamed token, so a line past either limit is left as it is.
const MAX_LINE_LENGTH = 4000;
const MAX_MARKS = 200;

function endsInsideFence(lines: string[]): boolean {
  let openFence = '';
  for (const line of lines) {
    const [, fence = '', info = ''] = FENCE_LINE.exec(line) ?? [];
    if (!openFence) openFence = fence;
    else if (fence.startsWith(openFence) && !info.trim()) openFence = '';
  }
  return openFence !== '';
}

/** If the lines end with a table's header whose rule does not yet have as many cells, the index of that header. */
function findUnfinishedTable(lines: string[]): number | undefined {
  let start = lines.length;
  while (lines[start - 1]?.trimStart().startsWith('|')) start--;
  const [header, rule = '', firstRow] = lines.slice(start);
  if (!header || firstRow) return undefined;
  // After an earlier rule, these are rows of a table that is already shown.
  if (lines.slice(0, start + 1).some((line) => TABLE_RULE.test(line))) return undefined;
  const ruleCells = rule.split('|').filter((cell) => cell.includes('-')).length;
  const isUnfinished = ruleCells < Math.max(1, cellsOf(header).length) && PARTIAL_TABLE_RULE.test(rule);
  return isUnfinished ? start : undefined;
}

/** Completes or holds back the syntax that is half written at the very end of a growing text. */
export function mend(source: string): string {
  const earlierLines = source.split('\n');
  const lastLine = earlierLines.pop()!;
  if (lastLine.length > MAX_LINE_LENGTH) return source;
  const withoutLastLine = earlierLines.join('\n');

  if (endsInsideFence(earlierLines)) return PARTIAL_FENCE.test(lastLine) ? withoutLastLine : source;

  const lines = lastLine ? [...earlierLines, lastLine] : earlierLines;
  const tableStart = findUnfinishedTable(lines);
  if (tableStart !== undefined) return lines.slice(0, tableStart).join('\n');

  if (ONLY_MARKERS.test(lastLine) || FENCE_LINE.test(lastLine) || EMPTY_ROW.test(lastLine))
    return withoutLastLine;
  const markCount = lastLine.match(/[*_~[]/g)?.length ?? 0;
  if (markCount >= MAX_MARKS) return source;
  return [...earlierLines, mendLine(lastLine.replace(DANGLING_MARK, ''))].join('\n');
}
