import { MAX_TABLE_CELLS } from './limits.ts';
import type { Alignment, Prose, Table } from './nodes.ts';

/** A line that may be the rule under a table's header, such as `| --- | :-: |`. */
export const TABLE_RULE = /^(?=.*\|)(?=[^-]*-)[ \t|:-]+$/;

const RULE_CELL = /^:?-+:?$/;

/** A row's cells. `\|` is a literal bar, even in code. */
export function cellsOf(row: string): string[] {
  const cells = row.trim().split(/(?<!\\)\|/);
  // The bars at either end are optional.
  if (!cells[0]) cells.shift();
  if (!cells.at(-1)) cells.pop();
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

function alignmentOf(ruleCell: string): Alignment {
  const left = ruleCell.startsWith(':');
  if (ruleCell.endsWith(':')) return left ? 'center' : 'right';
  return left ? 'left' : undefined;
}

/** A table with no rows yet, if these two lines begin one. */
export function startTable(header: string, rule: string): Table | undefined {
  const ruleCells = cellsOf(rule);
  if (!ruleCells.every((cell) => RULE_CELL.test(cell))) return undefined;
  if (ruleCells.length !== cellsOf(header).length) return undefined;
  return { type: 'table', align: ruleCells.map(alignmentOf), rows: [] };
}

/** Adds a row, padded or cut to the table's width, and returns its cells. */
export function addRow({ align, rows }: Table, line: string): Prose[] {
  if (rows.length * align.length > MAX_TABLE_CELLS) throw new RangeError('The table has too many cells.');
  const texts = cellsOf(line);
  const cells = align.map((_, column): Prose => ({ source: texts[column] ?? '', children: [] }));
  rows.push(cells);
  return cells;
}
