import type { ReactElement, Ref, RefCallback } from 'react';

type ElementRef = Ref<HTMLElement> | undefined;

/** Points `ref` at the element, and returns the function that undoes it. */
function attach(ref: ElementRef, element: HTMLElement): () => void {
  if (typeof ref === 'function') {
    const cleanUp = ref(element);
    return typeof cleanUp === 'function' ? cleanUp : () => ref(null);
  }
  if (ref) ref.current = element;
  return () => {
    if (ref) ref.current = null;
  };
}

/**
 * One callback ref that feeds several refs. React 18 warns when a ref returns a clean-up, so this one returns
 * nothing, and runs their clean-ups when React calls it with `null`.
 */
export function mergeRefs(...refs: ElementRef[]): RefCallback<HTMLElement> {
  let cleanUps: (() => void)[] = [];
  return (element) => {
    for (const cleanUp of cleanUps) cleanUp();
    cleanUps = element ? refs.map((ref) => attach(ref, element)) : [];
  };
}

/** React 19 keeps an element's ref in its props, and 18 on the element. Each warns from a getter in the other place. */
export function refOf(element: ReactElement): ElementRef {
  const storedIn = (owner: unknown) => Object.getOwnPropertyDescriptor(owner, 'ref')?.value as ElementRef;
  return storedIn(element.props) ?? storedIn(element);
}
