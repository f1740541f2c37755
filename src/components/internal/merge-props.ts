export type Props = Record<string, unknown>;

type Handler = (event: { defaultPrevented: boolean }) => void;

function chainHandlers(first: Handler, second: Handler): Handler {
  return (event) => {
    first(event);
    if (!event.defaultPrevented) second(event);
  };
}

function mergeProp(name: string, own: unknown, host: unknown): unknown {
  if (own === undefined) return host;
  if (name === 'className') return `${own as string} ${host as string}`;
  if (name === 'style') return { ...(own as object), ...(host as object) };
  if (/^on[A-Z]/.test(name)) return host ? chainHandlers(host as Handler, own as Handler) : own;
  return host;
}

/** Classes and styles add up. The host's handler runs first, and `preventDefault()` skips the part's. */
export function mergeProps(own: Props, host: Props): Props {
  const merged = { ...own };
  for (const [name, value] of Object.entries(host)) {
    if (value !== undefined) merged[name] = mergeProp(name, own[name], value);
  }
  return merged;
}
