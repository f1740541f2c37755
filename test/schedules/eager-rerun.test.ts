import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { schedules } from './arbitraries.ts';
import { play } from './play.ts';

// The runner starts a handler over a decision's record, so this makes it start one over an interrupted call's too.
vi.mock('../../src/core/tools/call-record.ts', async (original) => {
  const real = await original();
  return { ...real, isDecision: (record) => record.stage === 'abandoned' || real.isDecision(record) };
});

test(
  'the schedules catch a client that runs a handler again after a reload',
  { timeout: 120_000 },
  async () => {
    const withReload = schedules.filter(({ steps }) =>
      steps.some(({ type }, at) => type === 'reload' && steps[at - 1]?.script?.rounds),
    );
    const result = await fc.check(
      fc.asyncProperty(withReload, (schedule) => play(schedule)),
      { numRuns: 1_000, seed: 20_261_225, endOnFailure: true },
    );
    expect(result.failed).toBe(true);
    expect(result.errorInstance.message).toMatch(/^A handler ran twice/);
  },
);
