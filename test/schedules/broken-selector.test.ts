import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { schedules } from './arbitraries.ts';
import { play } from './play.ts';

// `useTranscript` gives exactly this selector's result.
vi.mock('../../src/client/screen/selectors.ts', async (original) => {
  const real = await original();
  function selectTranscript(screen) {
    const transcript = real.selectTranscript(screen);
    return { ...transcript, exchanges: [...transcript.exchanges, ...transcript.exchanges.slice(-1)] };
  }
  return { ...real, selectTranscript };
});

test('the schedules catch a hook that draws an exchange twice', async () => {
  const result = await fc.check(
    fc.asyncProperty(schedules, (schedule) => play(schedule)),
    { numRuns: 20, seed: 20_261_225, endOnFailure: true },
  );
  expect(result.failed).toBe(true);
  expect(result.errorInstance.message).toMatch(/is drawn twice/);
});
