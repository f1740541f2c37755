import {
  cloneElement,
  createElement,
  useMemo,
  type ComponentPropsWithoutRef,
  type HTMLAttributes,
  type JSX,
  type ReactElement,
  type Ref,
  type RefCallback,
} from 'react';
import { HostHandlersContext, INNER_HANDLERS, runDeferredHandler } from '../../ui/host-handlers.ts';
import { useShallowStable } from '../../ui/use-shallow-stable.ts';
import { mergeProps, type Props } from './merge-props.ts';
import { mergeRefs, refOf } from './merge-refs.ts';

type Tag = keyof JSX.IntrinsicElements;

/** What a `render` function spreads on its element. */
export type RenderProps = HTMLAttributes<HTMLElement> & { ref: RefCallback<HTMLElement> };

/** What every part takes: its element's own props, and `render`. */
export type PartProps<Element extends Tag, State = object> = ComponentPropsWithoutRef<Element> & {
  /** Replaces the part's element: an element to merge the props into, or a function of the props and the part's state. */
  render?: ReactElement | ((props: RenderProps, state: State) => ReactElement);
};

interface PartOptions<Element extends Tag, State> {
  /** The host's props. */
  props: PartProps<Element, State>;
  /** The host's ref. */
  ref: Ref<HTMLElement>;
  /** The second argument of a `render` function. */
  state: State;
  /** The part's own props. */
  own?: ComponentPropsWithoutRef<Element> & { [data: `data-${string}`]: string | undefined };
  ownRef?: Ref<HTMLElement>;
}

/** Renders a part's one element, with the class `turnwise-<name>`, `part="<name>"` and the host's props merged in. */
export function usePart<Element extends Tag, State>(
  tag: Element,
  name: string,
  { props, ref, state, own, ownRef }: PartOptions<Element, State>,
): ReactElement {
  const { render, ...hostProps } = props as PartProps<'div', State>;
  const hostElement = typeof render === 'object' ? render : undefined;
  const hostElementProps = (hostElement?.props ?? {}) as Props;
  const hostElementRef = hostElement && refOf(hostElement);
  const mergedRef = useMemo(() => mergeRefs(ref, ownRef, hostElementRef), [ref, ownRef, hostElementRef]);

  const hostHandlers = useShallowStable(
    INNER_HANDLERS.filter((handler) => hostProps[handler] ?? hostElementProps[handler]),
  );
  const deferredHandlers = Object.fromEntries(hostHandlers.map((handler) => [handler, runDeferredHandler]));

  // Each layer overrides those before it, and its handlers run earlier.
  const layers: Props[] = [
    { className: `turnwise-${name}`, part: name, ...own },
    deferredHandlers,
    hostProps,
    hostElementProps,
  ];
  const merged = { ...layers.reduce(mergeProps), ref: mergedRef };

  let element: ReactElement;
  if (typeof render === 'function') element = render(merged, state);
  else if (hostElement) element = cloneElement(hostElement, merged as Props);
  else element = createElement(tag, merged);
  return createElement(HostHandlersContext.Provider, { value: hostHandlers }, element);
}
