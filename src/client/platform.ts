export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Listens on the page, if there is one. */
export function onPage(events: readonly string[], listener: () => void): () => void {
  if (typeof window === 'undefined') return () => {};
  // Capturing also hears the document's own events, such as `resume`; an element's focus is not the page's.
  const heard = ({ target }: Event) => target instanceof Element || listener();
  for (const event of events) window.addEventListener(event, heard, true);
  return () => events.forEach((event) => window.removeEventListener(event, heard, true));
}

/** `crypto.randomUUID` is missing on plain http. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, '0')).join(
    '',
  );
}

/** Loads once. A failed load is tried again at the next use. */
export function onDemand<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
