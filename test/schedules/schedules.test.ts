import fc from 'fast-check';
import { expect, test } from 'vitest';
import { schedules } from './arbitraries.ts';
import { play } from './play.ts';

const numRuns = Number(process.env.SCHEDULES ?? 1_000);
const seed = Number(process.env.SEED ?? 20_261_225);

test(
  `${numRuns} random schedules show no wrong outcome, send and run nothing unasked, and lose no text or file`,
  { timeout: 60_000 + numRuns * 200 },
  async () => {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(schedules, (schedule) => play(schedule, (event) => seen.add(event))),
      { numRuns, seed, includeErrorInReport: true },
    );
    // Schedules that never left the easy path would prove little.
    const hard = [
      'queued',
      'checking',
      'unknown',
      'incomplete',
      'failed',
      'cancelled',
      'timed-out',
      'not-sent',
      ...['run', 'approved run', 'rerun', 'decision', 'stop', 'file', 'omitted file', 'not run'],
      ...['fails', 'is slow', 'is too slow', 'finds nothing'].map((fault) => `look-up ${fault}`),
      ...['is cut', 'ends early', 'hangs', 'lags', 'is refused'].map((fault) => `stream ${fault}`),
      ...['live preview', 'stalled preview', 'late join', 'reload in mid-stream'],
    ];
    expect([...seen]).toEqual(expect.arrayContaining(hard));
  },
);
