import { expect, test } from 'vitest';
import { FOREVER, pass, READS_FAIL, setUp, textOf } from '../../support/chat.ts';

/** A tab with a running turn, whose streams the test feeds and ends by hand. */
async function streaming(script = FOREVER, onJoin = (stream) => stream) {
  const joins = [];
  const streamRun = (key, runId, { signal, onText }) =>
    new Promise((end, cut) => {
      const say = (text, messageId = 'draft') => (onText({ messageId, text }), pass(50));
      joins.push({ signal, say, end, cut });
      onJoin(joins.at(-1));
    });
  const chat = await setUp({ extend: { streamRun } });
  chat.sim.script(script);
  await chat.send('Hi', 100);
  return { ...chat, joins, previews: (tab = chat) => tab.now().previews.map(textOf) };
}

test('a stream that is cut is joined again, and its replay neither repeats nor takes back text', async () => {
  const { joins, previews } = await streaming();
  await joins[0].say('One two ');
  joins[0].cut(new TypeError('terminated'));
  await pass(2_000);
  expect(joins).toHaveLength(2);
  await joins[1].say('One ');
  expect(previews()).toEqual(['One two ']);
  await joins[1].say('two three');
  expect(previews()).toEqual(['One two three']);
});

test('a reload in mid-stream leaves the old stream and joins the run again', async () => {
  const { joins, previews, close, open, sends } = await streaming();
  await joins[0].say('One ');
  close();
  const tab = open();
  await pass(100);
  expect(joins.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  await joins[1].say('One two');
  expect(previews(tab)).toEqual(['One two']);
  expect(sends()).toBe(1);
});

test('polling alone brings the reply when every stream is refused', async () => {
  const { shown, turn } = await streaming({ durationMs: 60_000, reply: 'Done' }, ({ cut }) =>
    cut(new Error('403')),
  );
  await pass(59_000);
  expect(turn().status).toBe('running');
  await pass(3_000);
  expect(turn().status).toBe('completed');
  expect(shown()).toEqual(['Hi', 'Done']);
});

test('a stream that hangs is left when polling shows that the run has ended', async () => {
  const { joins, previews, shown } = await streaming({ durationMs: 3_000, reply: 'Done' });
  await joins[0].say('Do');
  await pass(5_000);
  expect(joins.map(({ signal }) => signal.aborted)).toEqual([true]);
  expect([shown(), previews()]).toEqual([['Hi', 'Done'], []]);
});

test('a stream that ends at once is joined five times, with pauses, and then no more', async () => {
  const { joins, reads, turn } = await streaming(FOREVER, ({ end }) => end());
  expect(joins).toHaveLength(1);
  await pass(120_000);
  expect(joins).toHaveLength(5);
  // Polling alone makes about 85.
  expect(reads()).toBeLessThan(100);
  expect(turn().status).toBe('running');
});

test('a stream that ends cleanly settles nothing, even when no read can follow it', async () => {
  const { joins, sim, turn, now } = await streaming({ durationMs: 1_000, reply: 'Done' });
  sim.inject(READS_FAIL);
  await joins[0].say('Done');
  await pass(1_000);
  joins[0].end();
  await pass(120_000);
  expect(turn()).toMatchObject({ status: 'unknown', reason: 'no-contact' });
  expect(now().previews).toMatchObject([{ preview: 'stalled' }]);
  expect(joins).toHaveLength(1);
});
