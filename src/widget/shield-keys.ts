/** Keeps typing in the widget from the page's shortcuts, which see only the host element and so no text box. */
export function shieldKeys(root: ShadowRoot, signal: AbortSignal) {
  function shield(event: Event) {
    const path = event.composedPath();
    const typed = (event as KeyboardEvent).key?.length === 1 && path.includes(root);
    if (typed || event.currentTarget === root) event.stopImmediatePropagation();
  }
  for (const type of ['keydown', 'keypress', 'keyup']) {
    root.addEventListener(type, shield, { signal });
    // The chat listens for no character, so those can be stopped before the page's capturing listeners too.
    window.addEventListener(type, shield, { capture: true, signal });
  }
}
