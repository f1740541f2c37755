import { useCallback } from 'react';
import { useConversationKey, useInternals, useScreen } from './use-screen.ts';

/**
 * Like `useState`, but the value outlasts the component, which leaves the page with its conversation or its row.
 * `name` is unique within a conversation. A sign-out clears every value.
 */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const { store } = useInternals();
  const key = `${useConversationKey()}\n${name}`;
  const { value } = useScreen(({ chat: { remembered } }) => ({
    value: key in remembered ? (remembered[key] as T) : initial,
  }));
  const setValue = useCallback(
    (next: T) => store.setState(({ remembered }) => ({ remembered: { ...remembered, [key]: next } })),
    [store, key],
  );
  return [value, setValue];
}
