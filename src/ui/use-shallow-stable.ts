import { useShallow } from 'zustand/react/shallow';

/** Returns the previous render's object for as long as `value` is shallowly equal to it. */
export function useShallowStable<T>(value: T): T {
  const keepIfEqual = useShallow((latest: T) => latest);
  return keepIfEqual(value);
}
