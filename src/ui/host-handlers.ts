// A host's handler on a part runs before the kit's, and can skip it with `preventDefault()`. But events bubble,
// so a handler on a control inside the part would come first. Such a handler is therefore put off until the
// event has reached the part's element, where `usePart` runs it after the host's.

import { createContext, useContext, type SyntheticEvent } from 'react';

/** The events that controls inside a part act on. */
export const INNER_HANDLERS = ['onClick', 'onKeyDown', 'onPaste', 'onSubmit'] as const;

type HandlerName = (typeof INNER_HANDLERS)[number];

/** Which of those handlers the host has put on the nearest part. */
export const HostHandlersContext = createContext<readonly HandlerName[]>([]);

const deferred = new WeakMap<SyntheticEvent, () => void>();

/** Wraps the handler of a control inside a part. `handler` must not read `currentTarget`, which may be the part. */
export function useAfterHost<Event extends SyntheticEvent>(
  name: HandlerName,
  handler: (event: Event) => void,
) {
  const hostListens = useContext(HostHandlersContext).includes(name);
  return (event: Event) => {
    if (event.defaultPrevented) return;
    if (hostListens) deferred.set(event, () => handler(event));
    else handler(event);
  };
}

/** Runs the handler that was put off for this event, if there is one. */
export function runDeferredHandler(event: SyntheticEvent) {
  const handler = deferred.get(event);
  deferred.delete(event);
  handler?.();
}
