import { isOpen, type Turn } from '../core/turn.ts';
import type { Settings } from './options.ts';
import type { Link } from './read/reader.ts';

/** Quick runs end within this time; after it, reading fast only spends the key's rate limit. */
const EASING_MS = 4_000;

export function pollDelay(
  { polling: { fastMs, steadyMs, idleMs }, patienceMs }: Settings,
  link: Link,
  turns: readonly Turn[],
  active: boolean,
  now: number,
): number {
  const newest = turns.findLast(isOpen);
  if (link.failures > 0) {
    // An open turn's wait moves only when a read is attempted.
    const most = newest ? Math.min(idleMs, Math.max(fastMs, patienceMs / 6)) : idleMs;
    const backOff = Math.min(most, fastMs * 2 ** link.failures) * (0.75 + Math.random() / 4);
    return link.retryAt > now ? Math.min(most, link.retryAt - now) : backOff;
  }
  if (!newest) return active ? steadyMs : idleMs;
  const eased = Math.min(1, Math.max(0, now - newest.createdAt) / EASING_MS) ** 2;
  return fastMs + (steadyMs - fastMs) * eased;
}
