import { startTransition, useEffect, useMemo, useState } from 'react';

/** A text of up to this many characters, as any ordinary reply is, shows whole in its first render. */
const MAX_LENGTH_AT_ONCE = 30_000;
const SLICE_LENGTH = 8000;

/** The pieces to show now. Those of a very long text are added a slice at a time, so that the page stays responsive. */
export function useSlices(sources: string[]): string[] {
  const [lengthToShow, setLengthToShow] = useState(() =>
    sources.join('').length > MAX_LENGTH_AT_ONCE ? SLICE_LENGTH : MAX_LENGTH_AT_ONCE,
  );
  let count = 0;
  let length = 0;
  while (count < sources.length && length < lengthToShow) {
    length += sources[count]!.length;
    count++;
  }
  const nextLength = count < sources.length ? length + SLICE_LENGTH : undefined;

  useEffect(() => {
    if (!nextLength) return;
    const timer = setTimeout(() => startTransition(() => setLengthToShow(nextLength)));
    return () => clearTimeout(timer);
  }, [nextLength]);

  return useMemo(() => sources.slice(0, count), [sources, count]);
}
