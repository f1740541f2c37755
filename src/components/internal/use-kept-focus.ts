import { useEffect, type RefObject } from 'react';
import { isTouchOnly } from './touch.ts';

/** Controls come and go with statuses. When the focused one goes, focus moves to the text box. */
export function useKeptFocus(rootRef: RefObject<HTMLElement | null>) {
  useEffect(() => {
    const root = rootRef.current;
    if (!root) return;
    let focused: Element | undefined;

    const observer = new MutationObserver(() => {
      if (focused?.isConnected !== false) return;
      observer.disconnect();
      const { activeElement, body } = root.ownerDocument;
      if (activeElement !== body) return;
      // A focused text box would bring up the keyboard.
      const box = isTouchOnly() ? null : root.querySelector<HTMLElement>('.turnwise-input');
      (box ?? root.querySelector<HTMLElement>('.turnwise-transcript'))?.focus({ preventScroll: true });
    });

    function onFocusIn({ target }: Event) {
      focused = target as Element;
      observer.observe(root!, { childList: true, subtree: true });
    }
    // Some browsers report a removal as a blur, just before it happens. Leaving the window is one too.
    const onFocusOut = () =>
      queueMicrotask(() => {
        if (focused?.isConnected && focused !== root.ownerDocument.activeElement) observer.disconnect();
      });

    root.addEventListener('focusin', onFocusIn);
    root.addEventListener('focusout', onFocusOut);
    return () => {
      observer.disconnect();
      root.removeEventListener('focusin', onFocusIn);
      root.removeEventListener('focusout', onFocusOut);
    };
  }, [rootRef]);
}
