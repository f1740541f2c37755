import { useEffect, useRef, useState } from 'react';
import { useUnread } from '../hooks/use-conversations.ts';
import { useLayoutEffectInBrowser } from '../hooks/use-layout-effect-in-browser.ts';
import { useChatState, useServices } from '../hooks/use-stores.ts';

export interface WidgetStateOptions {
  /** Whether it is open. Without it, the widget keeps that itself, from page to page. */
  open?: boolean;
  /** Fires when the person opens or closes it, and when a new page finds it left open. */
  onOpenChange?: (open: boolean) => void;
  /** Fires when the number on the badge changes. */
  onUnreadChange?: (count: number) => void;
  /** Keeps the open states of two widgets on one site apart. */
  name?: string;
}

/** The open state and unread count, which are stored for the next page. */
export function useWidgetState(options: WidgetStateOptions, inline: boolean) {
  const { store, vault } = useServices();
  const started = useChatState((chat) => chat.started);
  const storage = useChatState((chat) => chat.storageEpoch);
  const unread = useUnread();
  const [own, setOwn] = useState(false);
  const [restored, setRestored] = useState(false);
  const { name = '' } = options;
  const open = inline || (options.open ?? own);
  const latest = useRef(options);
  useLayoutEffectInBrowser(() => void (latest.current = options));
  // Before the client starts, so that a closed widget marks nothing as seen.
  useLayoutEffectInBrowser(() => store.setState({ closed: !open }), [store, open]);

  function setOpen(next: boolean) {
    setOwn(next);
    latest.current.onOpenChange?.(next);
  }

  useEffect(() => {
    if (!started || restored) return;
    if (!open && vault.read('widget', name)?.open) setOpen(true);
    setRestored(true);
  }, [started, restored, open, vault, name]);

  useEffect(() => {
    if (!started || !restored || inline) return;
    if (open || unread > 0) vault.write('widget', name, { open, unread });
    else vault.remove('widget', name);
  }, [started, restored, inline, open, unread, vault, name, storage]);

  const told = useRef(0);
  useEffect(() => {
    if (told.current !== unread) latest.current.onUnreadChange?.((told.current = unread));
  }, [unread]);

  return { open, setOpen, unread };
}
