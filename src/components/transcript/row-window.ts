/** Rows past each edge of the box, so that the next thing to scroll or tab to is there. */
const MARGIN_ROWS = 2;
const MARGIN_PX = 400;
const FIRST_SCROLL_PX = 150;
/** The newest rows are always drawn: they hold what is unresolved, and following needs their true size. */
const TAIL_ROWS = 3;

interface Keyed {
  key: string;
}

/** The rows that are drawn besides the tail, by key, since compaction moves every index. */
export interface RowRange {
  first?: string;
  last?: string;
  focused?: string;
}

/** A row, or the room that rows which are not drawn would take. */
export type Slot<Row> = { key: string; row: Row } | { key: string; row?: undefined; height: number };

/** Knows how tall rows were when last drawn, and from that which are near a scroll position. */
export function createRowWindow() {
  const heights = new Map<string, number>();
  /** Fixed once measured, because changing it would move everything. */
  let guess: number | undefined;
  const heightOf = ({ key }: Keyed) => heights.get(key) ?? guess ?? 200;

  return {
    measure(drawn: readonly (readonly [key: string, height: number])[]) {
      for (const [key, height] of drawn) heights.set(key, height);
      const mean = drawn.reduce((sum, [, height]) => sum + height, 0) / drawn.length;
      if (mean > 0) guess ??= Math.round(Math.min(Math.max(mean, 80), 500));
    },

    rangeAt(rows: readonly Keyed[], top: number, bottom: number, atEnd: boolean): RowRange {
      // Most readers never leave the end, so rows above are not drawn for them in advance.
      const [marginPx, marginRows] = atEnd ? [FIRST_SCROLL_PX, 0] : [MARGIN_PX, MARGIN_ROWS];
      // The box still has the heights from before `measure`, by which its end would be among other rows.
      const shift = atEnd ? rows.reduce((sum, row) => sum + heightOf(row), 0) - bottom : 0;
      let [first, last] = [0, 0];
      for (let y = -shift; last < rows.length - 1 && y < bottom + MARGIN_PX; last++) {
        y += heightOf(rows[last]!);
        if (y < top - marginPx) first = last + 1;
      }
      return {
        first: rows[Math.max(0, first - marginRows)]?.key,
        last: rows[Math.min(rows.length - 1, last + MARGIN_ROWS)]?.key,
      };
    },

    slots<Row extends Keyed>(rows: readonly Row[], range: RowRange): Slot<Row>[] {
      const indexOf = (key?: string) =>
        key === undefined ? -1 : rows.findLastIndex((row) => row.key === key);
      const [first, last, focused] = [indexOf(range.first), indexOf(range.last), indexOf(range.focused)];
      const isDrawn = (index: number) =>
        index >= rows.length - TAIL_ROWS ||
        (first >= 0 && index >= first && index <= last) ||
        (focused >= 0 && Math.abs(index - focused) <= 1);
      const slots: Slot<Row>[] = [];
      rows.forEach((row, index) => {
        const previous = slots.at(-1);
        if (isDrawn(index)) slots.push({ key: row.key, row });
        else if (previous && 'height' in previous) previous.height += heightOf(row);
        else slots.push({ key: `gap:${row.key}`, height: heightOf(row) });
      });
      return slots;
    },
  };
}
