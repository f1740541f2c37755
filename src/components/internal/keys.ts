import type { KeyboardEvent } from 'react';

/** Whether the key is meant for an input method. Safari ends a composition first, and only the key code tells. */
export const isForIme = ({ nativeEvent }: KeyboardEvent) =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229;
