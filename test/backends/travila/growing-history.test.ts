import fc from 'fast-check';
import { travila } from 'turnwise/travila';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as schemas from '../../../src/backends/travila/schemas.ts';
import { wireMessage } from '../../support/chat.ts';

const read = (body, previous?) =>
  travila({ baseUrl: '/api', fetch: async () => new Response(body) }).readConversation('c', {
    previous,
    signal: new AbortController().signal,
  });
const history = (texts) => texts.map((text, index) => wireMessage('USER', text, String(index + 1)));

test('a read that follows another gives what a first read would', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\[]{},: é😀', '"messageHistory":[') });
  const texts = fc.array(text, { maxLength: 3 });
  const other = fc.constantFrom({}, { messageHistory: [{}] }, ['messageHistory', [{}]], 'messageHistory');
  const layout = fc.record({ before: other, after: other, indent: fc.constantFrom(0, 0, 2) });
  const write = (list, { before, after, indent }) =>
    JSON.stringify({ before, messageHistory: history(list), after }, null, indent);
  await fc.assert(
    fc.asyncProperty(texts, texts, fc.nat(4), layout, layout, async (old, added, keep, first, second) => {
      const body = write([...old.slice(0, keep), ...added], second);
      const state = await read(body, await read(write(old, first)));
      expect(state).toEqual(await read(body));
      const longer = write([...old.slice(0, keep), ...added, ...old], second);
      expect(await read(longer, state)).toEqual(await read(longer));
    }),
    { numRuns: 200, seed: 1 },
  );
});

test('an unchanged response is not parsed again, and gives the same state', async () => {
  const body = JSON.stringify({ messageHistory: history(['one']) });
  const earlier = await read(body);
  const parse = vi.spyOn(JSON, 'parse');
  onTestFinished(() => parse.mockRestore());
  expect(await read(body, earlier)).toBe(earlier);
  expect(parse).not.toHaveBeenCalled();
});

test('messages that were read before are not validated again, and keep their identity', async () => {
  const earlier = await read(JSON.stringify({ messageHistory: history(['old "one" ]\\']) }));
  const body = JSON.stringify({ activeRunning: true, messageHistory: history(['old "one" ]\\', 'new']) });
  const validate = vi.spyOn(schemas.message, 'safeParse');
  onTestFinished(() => validate.mockRestore());
  const state = await read(body, earlier);
  expect(validate.mock.calls.map(([entry]) => entry.sequence)).toEqual(['2']);
  expect(state.messages).toHaveLength(2);
  expect(state.messages[0]).toBe(earlier.messages[0]);
});

const inChunks = (type) => (body) => {
  const bytes = new TextEncoder().encode(body);
  let at = 0;
  const pull = (stream) =>
    at < bytes.length ? stream.enqueue(bytes.slice(at, (at += 70_001))) : stream.close();
  return new ReadableStream({ type, pull });
};

test.each([
  ['one piece', (body) => body],
  ['a byte stream', inChunks('bytes')],
  ['any other stream', inChunks(undefined)],
])('a change anywhere in a history of megabytes is seen, when it comes as %s', async (_name, deliver) => {
  const texts = [...'abcd'].map((letter) => letter.repeat(400_000));
  const readTexts = (list, previous?) =>
    read(deliver(JSON.stringify({ messageHistory: history(list) })), previous);
  const earlier = await readTexts(texts);
  expect((await readTexts(texts, earlier)) === earlier).toBe(true);

  const edited = texts.map((text, index) => texts.with(index, `${text.slice(1)}x`));
  for (const list of [...edited, texts.slice(0, 3), [...texts, ...texts], []]) {
    const { messages } = await readTexts(list, earlier);
    expect(messages.map(({ parts }, index) => parts[0].text === list[index])).toEqual(list.map(() => true));
  }
});

test('a body that is cut short anywhere is refused, even after the known messages', async () => {
  const earlier = await read(JSON.stringify({ messageHistory: history(['a']) }));
  const body = JSON.stringify({ messageHistory: history(['a', 'b']) });
  for (let length = 1; length < body.length; length++)
    await expect(read(body.slice(0, length), earlier)).rejects.toThrow('not a JSON object');
});

test('a message is read alike whether its sequence is a string or a number', async () => {
  const odd = fc.constantFrom(undefined, null, '', 0, 7, false, [], {}, ['x'], { mimeType: 'image/png' });
  const mostly = (...usual) => fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 6 }, odd);
  const part = fc.record({
    type: mostly('CONTENT_PART_TYPE_TEXT', 'CONTENT_PART_TYPE_IMAGE_BASE64'),
    content: mostly('Hi'),
    metadata: mostly(undefined),
  });
  const message = fc.record({
    role: mostly('ROLE_USER', 'ROLE_ASSISTANT'),
    content: fc.oneof(
      { arbitrary: fc.array(fc.oneof({ arbitrary: part, weight: 6 }, odd), { maxLength: 2 }), weight: 6 },
      odd,
    ),
    messageId: mostly('m1'),
    generatedBy: mostly('r1'),
    finishReason: mostly('stop', 'length'),
  });
  const readOne = (fields, sequence) => read(JSON.stringify({ messageHistory: [{ ...fields, sequence }] }));
  await fc.assert(
    fc.asyncProperty(message, async (fields) => {
      expect(await readOne(fields, '5')).toEqual(await readOne(fields, 5));
    }),
    { numRuns: 500, seed: 1 },
  );
});
