/** The simulator's only source of time. */
export interface Clock {
  /** The time in milliseconds. */
  now(): number;
  /** Calls `fn` after `ms`, and returns a function that cancels the call. */
  setTimeout(fn: () => void, ms: number): () => void;
}

export interface ManualClock extends Clock {
  /** Moves time on and fires every timer that falls due, in order, including those set on the way. */
  advance(ms: number): void;
}

// The globals are looked up at each call, so fake timers installed later still apply.
export const systemClock: Clock = {
  now: () => Date.now(),
  setTimeout(fn, ms) {
    const timer = setTimeout(fn, ms);
    return () => clearTimeout(timer);
  },
};

/** A clock that is frozen until it is advanced. */
export function createManualClock(start = 0): ManualClock {
  let now = start;
  /** In the order in which they fall due. */
  const timers: { at: number; fn: () => void }[] = [];
  return {
    now: () => now,
    setTimeout(fn, ms) {
      const timer = { at: now + Math.max(0, ms), fn };
      const firstLater = timers.findIndex(({ at }) => at > timer.at);
      timers.splice(firstLater < 0 ? timers.length : firstLater, 0, timer);
      return () => {
        const index = timers.indexOf(timer);
        if (index >= 0) timers.splice(index, 1);
      };
    },
    advance(ms) {
      const until = now + ms;
      while (timers[0] && timers[0].at <= until) {
        const timer = timers.shift()!;
        now = timer.at;
        timer.fn();
      }
      now = Math.max(now, until);
    },
  };
}
