import type { Clock } from 'turnwise/testing';

/** Real time, except that timers which fall due during a pause wait for its end. */
export function createPausableClock(): Clock & { setPaused(paused: boolean): void } {
  const due = new Set<() => void>();
  let paused = false;
  return {
    now: () => Date.now(),
    setTimeout(fn, ms) {
      const fire = () => (due.delete(fire), fn());
      const timer = setTimeout(() => (paused ? due.add(fire) : fire()), ms).unref();
      return () => (clearTimeout(timer), due.delete(fire));
    },
    setPaused(next) {
      paused = next;
      if (!paused) due.forEach((fire) => fire());
    },
  };
}
