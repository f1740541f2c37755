import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { schedules } from './arbitraries.ts';
import { play } from './play.ts';

vi.mock('../../src/core/settle/settle-turn.ts', async (original) => {
  const { settleTurn } = await original();
  return {
    settleTurn(turn, evidence, now) {
      const settled = settleTurn(turn, evidence, now);
      const idle = evidence.type === 'read' && !evidence.state.activeRun;
      const waiting = ['accepted', 'queued', 'checking', 'unknown'].includes(settled.status);
      const status = idle && waiting && evidence.state.lastRunStatus;
      return status ? { ...settled, status, reason: undefined } : settled;
    },
  };
});

test('the schedules catch a client that takes lastRunStatus whenever the conversation is idle', async () => {
  const result = await fc.check(
    fc.asyncProperty(schedules, (schedule) => play(schedule)),
    { numRuns: 200, seed: 20_261_225, endOnFailure: true },
  );
  expect(result.failed).toBe(true);
  expect(result.errorInstance.message).toMatch(/^Wrong outcome/);
});
