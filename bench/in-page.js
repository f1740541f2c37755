// These functions are sent to the page as text, so each must stand alone.

/** Whether the reply that ends with `words` is in view, with its markdown drawn. */
export function showsReply({ words, highlighted }) {
  const root = document.querySelector('deep-chat')?.shadowRoot ?? document;
  const last = (selector) => [...root.querySelectorAll(selector)].at(-1);
  const inView = (element) => {
    const box = element?.getBoundingClientRect();
    return !!box && element.contains(root.elementFromPoint(box.left + 4, box.top + box.height / 2));
  };
  const end = [...root.querySelectorAll('p')].findLast((p) => p.textContent === words && inView(p));
  const code = last('pre');
  return (
    !!end &&
    inView(last('li')) &&
    code.textContent.includes(`retry${words.match(/\d+/)}(`) &&
    (!highlighted || !!code.querySelector('.turnwise-token-keyword'))
  );
}

export function findTextBox() {
  const root = document.querySelector('deep-chat')?.shadowRoot ?? document;
  return root.querySelector('textarea, #text-input');
}

/** Counts React's commits and, while `deep` is set, the components that render inside a row of Turnwise's. */
export function countRenders() {
  const PERFORMED_WORK = 1;
  const counts = (window.counts = { commits: 0, inRows: 0, deep: false });
  function walk(fiber, inRow) {
    if (inRow && fiber.flags & PERFORMED_WORK) counts.inRows += 1;
    if (fiber.child === fiber.alternate?.child) return;
    for (let child = fiber.child; child; child = child.sibling)
      walk(child, inRow || !!fiber.memoizedProps?.['data-row']);
  }
  window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
    supportsFiber: true,
    inject: () => 1,
    onCommitFiberRoot(_, root) {
      counts.commits += 1;
      if (counts.deep) walk(root.current, false);
    },
  };
}
