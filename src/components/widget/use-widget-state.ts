import { useEffect, useRef, useState } from 'react';
import { useUnread } from '../../hooks/use-unread.ts';
import { useLayoutEffectInBrowser } from '../../hooks/use-layout-effect-in-browser.ts';
import { useChatState, useServices } from '../../hooks/use-stores.ts';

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
  const { vault } = useServices();
  const started = useChatState((chat) => chat.started);
  const storage = useChatState((chat) => chat.storageEpoch);
  const unread = useUnread();
  const [own, setOwn] = useState(false);
  const [restored, setRestored] = useState(false);
  const { name = '' } = options;
  const open = inline || (options.open ?? own);
  const latest = useRef(options);
  useLayoutEffectInBrowser(() => void (latest.current = options));

  function setOpen(next: boolean) {
    setOwn(next);
    latest.current.onOpenChange?.(next);
  }

  // Layout effects, so that no launcher flashes by and a page that is left at once has stored its state.
  useLayoutEffectInBrowser(() => {
    if (!started || restored) return;
    if (!open && vault.read('widget', name)?.open) setOpen(true);
    setRestored(true);
  }, [started, restored, open, vault, name]);

  useLayoutEffectInBrowser(() => {
    if (!started || !restored || inline) return;
    if (open || unread > 0) vault.write('widget', name, { open, unread });
    else vault.remove('widget', name);
  }, [started, restored, inline, open, unread, vault, name, storage]);

  // A sign-out, in this tab or another, leaves nothing open for the next person.
  const resets = useChatState((chat) => chat.resets);
  const knownResets = useRef(resets);
  useLayoutEffectInBrowser(() => {
    if (resets && resets !== knownResets.current && open && !inline) setOpen(false);
    knownResets.current = resets;
  }, [resets]);

  const told = useRef(0);
  useEffect(() => {
    if (told.current !== unread) latest.current.onUnreadChange?.((told.current = unread));
  }, [unread]);

  return { open, setOpen, unread };
}

/** A closed widget marks nothing as seen. This goes before the chat, whose own effects start the client. */
export function TellClosed({ closed }: { closed: boolean }) {
  const { store } = useServices();
  useLayoutEffectInBrowser(() => store.setState({ closed }), [store, closed]);
  return null;
}
