import { useCallback, useEffect } from 'react';
import { useInternals, useScreen } from './use-screen.ts';

/** Long enough for a screen reader to queue a line. It is then removed, so that nobody meets it again while browsing. */
const KEEP_MS = 7_000;

let lineCount = 0;

/** Gives a function that says its text to screen readers once, through the chat's `<Announcer>`. */
export function useAnnounce(): (text: string) => void {
  const { store } = useInternals();
  return useCallback(
    (text) => {
      lineCount += 1;
      const line = { id: lineCount, text };
      store.setState(({ announcements }) => ({ announcements: [...announcements, line] }));
      setTimeout(() => {
        store.setState(({ announcements }) => ({
          announcements: announcements.filter((each) => each !== line),
        }));
      }, KEEP_MS);
    },
    [store],
  );
}

/** Says `text` whenever it appears or changes. */
export function useAnnouncement(text: string | false | undefined) {
  const announce = useAnnounce();
  useEffect(() => {
    if (text) announce(text);
  }, [announce, text]);
}

/** The lines that belong in the live region now. */
export const useAnnouncedLines = () => useScreen(({ chat }) => chat.announcements);
