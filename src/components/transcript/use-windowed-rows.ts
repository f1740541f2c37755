import { useMemo, useRef, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { shallow } from 'zustand/vanilla/shallow';
import type { Exchange } from '../../core/timeline.ts';
import { useLayoutEffectInBrowser } from '../../hooks/use-layout-effect-in-browser.ts';
import { useConversationKey } from '../../hooks/use-stores.ts';
import { createRowWindow, type RowRange, type Slot } from './row-window.ts';

const topOf = (element: Element) => element.getBoundingClientRect().top;

/** Gives every exchange while there are at most `most`, and beyond that only those near the view. */
export function useWindowedRows(
  boxRef: RefObject<HTMLElement | null>,
  exchanges: readonly Exchange[],
  most: number,
) {
  const key = useConversationKey();
  // eslint-disable-next-line react-hooks/exhaustive-deps -- Another conversation has other heights under the same keys.
  const rows = useMemo(() => createRowWindow(), [key]);
  const [state, setState] = useState<{ rows: unknown; range: RowRange }>();
  const range = state?.rows === rows ? state.range : undefined;
  const windowed = exchanges.length > most;
  const anchor = useRef<{ element: Element; top: number }>(undefined);
  const update = useRef(() => {});

  useLayoutEffectInBrowser(() => {
    const box = boxRef.current;
    // Mends the shift that truer heights cause, where the browser's own anchoring has not.
    const { element, top = 0 } = anchor.current ?? {};
    anchor.current = undefined;
    const shift = element?.isConnected ? topOf(element) - top : 0;
    if (box && Math.abs(shift) >= 1) box.scrollTop += shift;

    update.current = () => {
      if (!box || box.clientHeight === 0) return;
      const drawn = [...box.querySelectorAll<HTMLElement>('[data-row]')];
      rows.measure(drawn.map((row) => [row.dataset.row!, row.getBoundingClientRect().height]));
      const focused = box.querySelector(':focus')?.closest<HTMLElement>('[data-row]')?.dataset.row;
      const bottom = box.scrollTop + box.clientHeight;
      const next = {
        ...rows.rangeAt(exchanges, box.scrollTop, bottom, bottom > box.scrollHeight - 2),
        focused,
      };
      if (shallow(next, range)) return;
      const edge = topOf(box);
      const seen = drawn.find(
        (row) => row.getBoundingClientRect().bottom > edge && topOf(row) < edge + box.clientHeight,
      );
      anchor.current = seen && { element: seen, top: topOf(seen) };
      setState({ rows, range: next });
    };
  }, [boxRef, exchanges, rows, range]);

  // A thread that is about to outgrow the limit must already know where the reader is.
  const watching = exchanges.length > most / 2;
  useLayoutEffectInBrowser(() => {
    const box = boxRef.current;
    if (!box || !watching) return;
    const listening = new AbortController();
    // In the same frame, or a fast scroll would show a gap.
    box.addEventListener('scroll', () => flushSync(update.current), listening);
    box.addEventListener('focusin', () => queueMicrotask(() => flushSync(update.current)), listening);
    const observer =
      typeof ResizeObserver === 'undefined' ? undefined : new ResizeObserver(() => update.current());
    observer?.observe(box);
    return () => (listening.abort(), observer?.disconnect());
  }, [boxRef, watching]);

  const slots = useMemo(
    (): Slot<Exchange>[] =>
      windowed ? rows.slots(exchanges, range ?? {}) : exchanges.map((row) => ({ key: row.key, row })),
    [windowed, rows, exchanges, range],
  );
  /** Call it after each commit, once the box has been scrolled to where it belongs. */
  const fill = () => watching && update.current();
  return { slots, windowed, fill };
}
