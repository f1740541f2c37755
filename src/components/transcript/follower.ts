/** Zoom makes positions fractional, so the end is never met exactly. */
const SLACK = 8;
/** Room left above a reply that the reader lands on. More would show a sliver of its question. */
const HEADROOM = 12;

export type Follower = ReturnType<typeof createFollower>;

/** Keeps a scrolling box at its end until the reader leaves it. `onAway` hears whether they have. */
export function createFollower(box: HTMLElement, onAway: (away: boolean) => void) {
  let following = true;
  let lastTop = 0;
  /** The start of what the reader has yet to see, which following never scrolls past. */
  let unseen: Element | undefined;
  /** Replies that were seen as they were written, and so are not to be landed on. */
  const streamed = new WeakSet<Element>();
  const end = () => box.scrollHeight - box.clientHeight;

  function noticeScroll() {
    const top = box.scrollTop;
    if (end() - top > SLACK) following &&= top >= lastTop;
    else if (top > lastTop || !following) [following, unseen] = [true, undefined];
    lastTop = top;
    onAway(!following);
  }

  function adjust() {
    // A hidden box has no position, and must not be taken for one that the reader has scrolled.
    if (box.clientHeight === 0) return void (lastTop = 0);
    for (const preview of box.querySelectorAll('[data-preview]')) streamed.add(preview);
    // A scroll event comes a frame after the scroll.
    noticeScroll();
    if (!following) return;
    const offset =
      unseen?.isConnected && unseen.getBoundingClientRect().top - box.getBoundingClientRect().top;
    const limit = typeof offset === 'number' ? lastTop + Math.max(0, offset - HEADROOM) : Infinity;
    following = limit >= end() - SLACK;
    box.scrollTop = following ? end() : limit;
    lastTop = box.scrollTop;
    onAway(!following);
  }

  /** Makes `element` the farthest that following goes. */
  function landAt(element: Element) {
    noticeScroll();
    if (!streamed.has(element) && !element.matches('[data-preview]')) unseen = element;
  }

  /** What the reader opens is read from its start. A toggle event could come after the resize. */
  function noticeOpening({ target }: Event) {
    const summary = (target as Element).closest('details:not([open]) > summary');
    if (summary) landAt(summary);
  }

  box.addEventListener('click', noticeOpening);
  box.addEventListener('scroll', noticeScroll, { passive: true });
  // jsdom, where hosts test, has none.
  const observer = typeof ResizeObserver === 'undefined' ? undefined : new ResizeObserver(adjust);
  for (const element of [box, ...box.children]) observer?.observe(element);

  return {
    adjust,
    landAt,
    toEnd() {
      [following, unseen, lastTop] = [true, undefined, 0];
      adjust();
    },
    stop: () => {
      box.removeEventListener('click', noticeOpening);
      box.removeEventListener('scroll', noticeScroll);
      observer?.disconnect();
    },
  };
}
