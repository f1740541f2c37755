import { useCallback, useEffect, useState } from 'react';

type CopyState = 'idle' | 'copied' | 'failed';

const SHOWN_MS = 2000;

/** Copies text. `state` is `copied` only once the clipboard has taken it, and soon returns to `idle`. */
export function useCopy(): { state: CopyState; copy: (text: string) => void } {
  // An object, so that a second copy restarts the timer.
  const [result, setResult] = useState<{ state: CopyState }>();

  useEffect(() => {
    if (!result) return;
    const timer = setTimeout(() => setResult(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [result]);

  const copy = useCallback((text: string) => {
    // An insecure page has no `navigator.clipboard`. Being async turns that error into a rejection too.
    const write = async () => navigator.clipboard.writeText(text);
    write().then(
      () => setResult({ state: 'copied' }),
      () => setResult({ state: 'failed' }),
    );
  }, []);

  return { state: result?.state ?? 'idle', copy };
}
