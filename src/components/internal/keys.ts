import type { KeyboardEvent } from 'react';

/** Safari ends a composition before it fires `keydown`, so there only this key code marks an IME's key. */
const IME_KEY_CODE = 229;

/** Whether the key is meant for an input method (IME), such as the Enter that confirms a Japanese word. */
export const isForIme = ({ nativeEvent }: KeyboardEvent) =>
  nativeEvent.isComposing || nativeEvent.keyCode === IME_KEY_CODE;

/** Whether this is an Escape that nothing else has used. */
export const isUnhandledEscape = (event: KeyboardEvent) =>
  event.key === 'Escape' && !event.defaultPrevented && !isForIme(event);
