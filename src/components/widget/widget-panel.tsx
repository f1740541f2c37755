import { useEffect, useRef, useSyncExternalStore, type ReactNode } from 'react';
import { useLayoutEffectInBrowser } from '../../hooks/use-layout-effect-in-browser.ts';
import { isForIme } from '../internal/keys.ts';

/** Matches the stylesheet's query for a full-screen panel. */
const PHONE = '(max-width: 480px), (max-height: 480px)';

function watchPhone(listener: () => void) {
  const query = window.matchMedia?.(PHONE);
  query?.addEventListener('change', listener);
  return () => query?.removeEventListener('change', listener);
}

const isPhone = () => window.matchMedia?.(PHONE).matches === true;

interface PanelProps {
  label: string;
  open: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The page stays usable beside it, except on a phone, where it covers the page and so is modal. */
export function WidgetPanel({ label, open, onClose, children }: PanelProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const phone = useSyncExternalStore(watchPhone, isPhone, () => false);

  useLayoutEffectInBrowser(() => {
    const dialog = ref.current!;
    if (!open) return;
    if (phone) return (dialog.showModal(), () => dialog.close());
    // `show()` would take focus, even when a new page only restores the open state.
    dialog.setAttribute('open', '');
    return () => dialog.removeAttribute('open');
  }, [open, phone]);

  // A phone's keyboard covers the page without resizing it.
  useEffect(() => {
    const viewport = window.visualViewport;
    const { style } = ref.current!;
    if (!open || !phone || !viewport) return;
    function fit() {
      const zoomed = viewport!.scale > 1;
      style.setProperty('--_top', zoomed ? '' : `${viewport!.offsetTop}px`);
      style.setProperty('--_height', zoomed ? '' : `${viewport!.height}px`);
    }
    fit();
    const types = ['resize', 'scroll'];
    types.forEach((type) => viewport.addEventListener(type, fit));
    return () => types.forEach((type) => viewport.removeEventListener(type, fit));
  }, [open, phone]);

  return (
    <dialog
      ref={ref}
      className="turnwise-panel"
      part="panel"
      aria-label={label}
      // The file picker's own cancel event bubbles.
      onCancel={(event) => event.target === event.currentTarget && onClose()}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.defaultPrevented || isForIme(event)) return;
        event.preventDefault();
        onClose();
      }}
    >
      {children}
    </dialog>
  );
}
