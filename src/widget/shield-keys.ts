/**
 * Hides the widget's key events from the page. Outside the shadow root their target is the host element, so a
 * page's shortcut handler cannot tell that the person is typing in a text box.
 */
export function shieldKeys(root: ShadowRoot, signal: AbortSignal) {
  const stop = (event: Event) => event.stopImmediatePropagation();

  function stopCharacter(event: Event) {
    // Autofill fires key events that have no `key`.
    const isCharacter = (event as KeyboardEvent).key?.length === 1;
    if (isCharacter && event.composedPath().includes(root)) stop(event);
  }

  for (const type of ['keydown', 'keypress', 'keyup']) {
    root.addEventListener(type, stop, { signal });
    // The chat has no handler for character keys, so those can be stopped ahead of the page's capturing listeners too.
    window.addEventListener(type, stopCharacter, { capture: true, signal });
  }
}
