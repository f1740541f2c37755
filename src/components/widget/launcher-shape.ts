/** The speech bubble on the launcher, in a 24 by 24 box. The script tag draws it too, before the chat has loaded. */
export const LAUNCHER_PATH =
  'M12 3.5c-5 0-9 3.5-9 7.9 0 2.2 1 4.2 2.6 5.6L5 21l4.2-2.1c.9.3 1.8.4 2.8.4 5 0 9-3.5 9-7.9s-4-7.9-9-7.9Z';
