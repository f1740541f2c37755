import fc from 'fast-check';
import { travila } from 'turnwise/travila';
import { expect, test } from 'vitest';
import { setUp, SITE } from '../setup.ts';
import { wireMessage } from '../../support/chat.ts';

/** A browser's backend, behind the handler, in front of a service whose history the test sets. */
function connect() {
  let history = [];
  const sizes = [];
  const upstream = [];
  const { handler } = setUp({
    fetch: async (_, { body }) => (
      upstream.push(JSON.parse(body)),
      Response.json({ messageHistory: history })
    ),
  });
  async function fetch(url, init) {
    const response = await handler(new Request(url, init));
    sizes.push(init.body.length + (await response.clone().text()).length);
    return response;
  }
  const backend = travila({ baseUrl: `${SITE}/api/chat`, headers: { 'X-Login': 'ann' }, fetch });
  function read(texts, previous?) {
    history = texts.map((text, index) => wireMessage('ASSISTANT', text, String(index + 1)));
    return backend.readConversation('a', { previous, signal: new AbortController().signal });
  }
  return { read, sizes, upstream };
}

test('through the handler, a read of 10,000 messages is under 1 kB when nothing has changed', async () => {
  const { read, sizes, upstream } = connect();
  const texts = Array.from({ length: 10_000 }, (_, index) => `Message ${index}`);
  const first = await read(texts);
  const second = await read(texts, first);
  const third = await read([...texts.slice(0, -1), 'Changed', 'New'], second);
  expect(sizes[0]).toBeGreaterThan(1_000_000);
  expect(sizes[1]).toBeLessThan(1_000);
  expect(sizes[2]).toBeLessThan(1_500);
  expect(second.messages).toHaveLength(10_000);
  expect(third.messages[9_998]).toBe(first.messages[9_998]);
  expect(third.messages.slice(-2).map(({ parts }) => parts[0].text)).toEqual(['Changed', 'New']);
  expect(upstream.at(-1)).toEqual({ conversationKey: 'a' });
});

test('a read of changes gives what a whole read would, after any edit, growth or compaction', async () => {
  const { read } = connect();
  const texts = fc.array(fc.constantFrom('a', 'b'), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(8), texts), { minLength: 2, maxLength: 4 }), async (steps) => {
      let [history, state] = [[], undefined];
      for (const [keep, added] of steps) {
        history = [...history.slice(0, keep), ...added];
        state = await read(history, state);
        expect(state).toEqual(await read(history));
      }
    }),
    { numRuns: 100, seed: 1 },
  );
});
