import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { schedules } from './arbitraries.ts';
import { play } from './play.ts';

const defect = vi.hoisted(() => ({ now: {} }));

vi.mock('../../src/client/read/streams.ts', async (original) => {
  const { watchStreams } = await original();
  return { watchStreams: (needs) => watchStreams({ ...needs, ...defect.now.needs?.(needs) }) };
});
vi.mock('../../src/core/previews.ts', async (original) => {
  const real = await original();
  return {
    lengthOf: (streamed) => (defect.now.lengthOf ?? real.lengthOf)(streamed),
    previewsOf: (exchange, streamed) => real.previewsOf({ ...exchange, ...defect.now.exchange }, streamed),
  };
});
vi.mock('../../src/core/settle/settle-conversation.ts', async (original) => {
  const { settleConversation } = await original();
  return {
    settleConversation: (turns, read, now) => settleConversation(turns, { ...read, ...defect.now.read }, now),
  };
});

/** Changes the options that each stream is joined with. */
const joining = (change) => ({
  needs: ({ backend }) => ({
    backend: { streamRun: (ids, options) => backend.streamRun(ids, { ...options, ...change(options) }) },
  }),
});

let falling = 0;
const DEFECTS = {
  'repeats streamed text': [
    joining(({ onText }) => ({ onText: (delta) => [delta, delta].forEach(onText) })),
    /^A preview is not what its run wrote/,
  ],
  'starts a preview afresh when it rejoins': [{ lengthOf: () => falling-- }, /^A live preview shrank/],
  'keeps a preview once its message is stored': [{ exchange: { replies: [] } }, /^A preview is drawn beside/],
  'takes the end of a stream for the end of its run': [
    {
      needs: ({ store, reader }) => ({
        reader: {
          ...reader,
          readNow: () =>
            store.setState(({ turns }) => ({
              turns: turns.map((turn) =>
                turn.status === 'running' ? { ...turn, status: 'completed' } : turn,
              ),
            })),
        },
      }),
    },
    /^A stream's end settled a turn/,
  ],
  'never leaves a stream': [
    joining(() => ({ signal: new AbortController().signal })),
    /^A stream outlived its turn/,
  ],
  'streams on after it has closed': [
    {
      needs: ({ settings }) => ({
        backend: {
          streamRun: ({ conversationKey, runId }, options) =>
            settings().backend.streamRun(conversationKey, runId, options),
        },
      }),
    },
    /^A stream outlived its client/,
  ],
  'ignores look-ups': [{ read: { lookUps: {} } }, /^A run that can be looked up is unknown/],
};

test.for(Object.keys(DEFECTS))('the schedules catch a client that %s', { timeout: 120_000 }, async (name) => {
  const [broken, complaint] = DEFECTS[name];
  defect.now = broken;
  const withStreams = schedules.filter(({ live }) => live !== null);
  // One defect can break several promises, so only the one that is named ends the search.
  const property = fc.asyncProperty(withStreams, (schedule) =>
    play(schedule).catch((error) => !complaint.test(error.message)),
  );
  const result = await fc.check(property, { numRuns: 300, seed: 20_261_225, endOnFailure: true });
  expect(result.failed).toBe(true);
});
