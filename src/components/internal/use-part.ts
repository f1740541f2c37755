import {
  cloneElement,
  createElement,
  useCallback,
  type ComponentPropsWithoutRef,
  type HTMLAttributes,
  type JSX,
  type ReactElement,
  type Ref,
  type RefCallback,
} from 'react';

type Tag = keyof JSX.IntrinsicElements;

/** What a `render` function spreads on its element. */
export type RenderProps = HTMLAttributes<HTMLElement> & { ref: RefCallback<HTMLElement> };

/** What every part takes: its element's own props, and `render`. */
export type PartProps<Element extends Tag, State = object> = ComponentPropsWithoutRef<Element> & {
  /** Replaces the part's element: an element to merge the props into, or a function of the props and the part's state. */
  render?: ReactElement | ((props: RenderProps, state: State) => ReactElement);
};

type Props = Record<string, unknown>;
type Handler = (event: { defaultPrevented: boolean }) => void;

/** Classes and styles add up. The host's handler runs first, and `preventDefault()` skips the part's. */
function mergeProps(own: Props, host: Props): Props {
  const merged = { ...own };
  for (const [name, theirs] of Object.entries(host)) {
    const ours = own[name];
    if (theirs === undefined) continue;
    if (ours === undefined) merged[name] = theirs;
    else if (name === 'className') merged[name] = `${ours as string} ${theirs as string}`;
    else if (name === 'style') merged[name] = { ...ours, ...theirs };
    else if (/^on[A-Z]/.test(name)) {
      merged[name] = ((event) => {
        (theirs as Handler)(event);
        if (!event.defaultPrevented) (ours as Handler)(event);
      }) satisfies Handler;
    } else merged[name] = theirs;
  }
  return merged;
}

function assign<T>(ref: Ref<T> | undefined, value: T | null) {
  if (typeof ref === 'function') ref(value);
  else if (ref) ref.current = value;
}

/** React 18 keeps an element's ref beside its props, and 19 warns when it is read from there. */
function refOf(element: ReactElement): Ref<HTMLElement> | undefined {
  const beside = Object.getOwnPropertyDescriptor(element, 'ref')?.value as unknown;
  return ((element.props as Props).ref ?? beside) as Ref<HTMLElement> | undefined;
}

interface PartOptions<Element extends Tag, State> {
  /** The host's props. */
  props: PartProps<Element, State>;
  ref: Ref<HTMLElement>;
  state: State;
  /** The part's own props, with `turnwise-<name>` as its class and `<name>` for `::part`. */
  own?: ComponentPropsWithoutRef<Element> & { [data: `data-${string}`]: string | undefined };
  ownRef?: Ref<HTMLElement>;
}

/** Renders a part's one element, the same way for every part. */
export function usePart<Element extends Tag, State>(
  tag: Element,
  name: string,
  { props, ref, state, own, ownRef }: PartOptions<Element, State>,
): ReactElement {
  const { render, ...host } = props as PartProps<'div', State>;
  const element = typeof render === 'object' ? render : undefined;
  const elementRef = element && refOf(element);
  const setRefs = useCallback(
    (node: HTMLElement | null) => [ref, ownRef, elementRef].forEach((each) => assign(each, node)),
    [ref, ownRef, elementRef],
  );
  const merged = mergeProps({ className: `turnwise-${name}`, part: name, ...own }, host);
  if (element)
    return cloneElement(element, { ...mergeProps(merged, element.props as Props), ref: setRefs } as Props);
  const withRef = { ...merged, ref: setRefs };
  return typeof render === 'function' ? render(withRef, state) : createElement(tag, withRef);
}
