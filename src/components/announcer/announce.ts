import { useEffect } from 'react';
import { useStore } from 'zustand';
import type { ChatClient } from '../../client/chat-client.ts';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { memoryOf } from '../internal/view-memory.ts';

/** Long enough for a screen reader to queue a line. It is then removed, so that nobody meets it again while browsing. */
const KEEP_MS = 7_000;

interface Line {
  id: number;
  text: string;
}

const NO_LINES: readonly Line[] = [];
let nextId = 0;

const linesIn = (memory: Record<string, unknown>) =>
  (memory.spoken as readonly Line[] | undefined) ?? NO_LINES;

/** Says `text` to screen readers once, through the client's `<Announcer>`. */
export function announce(client: ChatClient, text: string) {
  const memory = memoryOf(client);
  const line = { id: nextId++, text };
  memory.setState((all) => ({ spoken: [...linesIn(all), line] }));
  setTimeout(() => {
    memory.setState((all) => ({ spoken: linesIn(all).filter((other) => other !== line) }));
  }, KEEP_MS);
}

/** Says `text` whenever it appears or changes. */
export function useAnnouncement(text: string | false | undefined) {
  const client = useChatClient();
  useEffect(() => {
    if (text) announce(client, text);
  }, [client, text]);
}

/** The lines that belong in the live region now. */
export function useAnnouncedLines(): readonly Line[] {
  return useStore(memoryOf(useChatClient()), linesIn);
}
