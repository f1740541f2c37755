import type { Clock } from 'turnwise/testing';

/** Its timers run `speed` times as fast, and those that fall due during a pause wait for its end. */
export function createPausableClock(speed: number): Clock & { setPaused(paused: boolean): void } {
  const due = new Set<() => void>();
  let paused = false;
  return {
    now: () => Date.now(),
    setTimeout(fn, ms) {
      const fire = () => (due.delete(fire), fn());
      const timer = setTimeout(() => (paused ? due.add(fire) : fire()), ms / speed).unref();
      return () => (clearTimeout(timer), due.delete(fire));
    },
    setPaused(next) {
      paused = next;
      if (!paused) due.forEach((fire) => fire());
    },
  };
}
