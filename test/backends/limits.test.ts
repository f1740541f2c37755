import { travila } from 'turnwise/travila';
import { expect, test, vi } from 'vitest';
import { KEY, pass, setUp } from '../support/chat.ts';

const read = (response, options = {}) =>
  travila({ baseUrl: '/api', fetch: async () => response, ...options }).readConversation('c', {
    signal: new AbortController().signal,
  });

test('an endless response is given up at 64 MB', async () => {
  const megabyte = new Uint8Array(1_000_000);
  let given = 0;
  const cancel = vi.fn();
  const body = new ReadableStream({ pull: (stream) => void (given++, stream.enqueue(megabyte)), cancel });
  await expect(read(new Response(body))).rejects.toMatchObject({
    cause: 'oversized',
    message: expect.stringContaining('64000000 bytes'),
  });
  expect(given).toBeLessThan(68);
  expect(cancel).toHaveBeenCalled();
});

test('a response that declares too great a length is not read at all', async () => {
  const response = new Response(new ReadableStream(), { headers: { 'Content-Length': '64000001' } });
  await expect(read(response)).rejects.toMatchObject({ cause: 'oversized' });
});

test('a response of just the limit is read, however it is cut into chunks', async () => {
  const bytes = new TextEncoder().encode('{"activeRunning":true,"activeRunId":"é"}');
  const response = () => new Response(ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte))));
  expect((await read(response(), { maxResponseBytes: bytes.length })).activeRun).toEqual({ id: 'é' });
  await expect(read(response(), { maxResponseBytes: bytes.length - 1 })).rejects.toThrow('maxResponseBytes');
});

test('a history over the limit makes the conversation unavailable, and nothing is sent to it', async () => {
  const t = await setUp({ travila: { maxResponseBytes: 2_000 } });
  t.sim.sendAsOtherClient(KEY, 'x'.repeat(3_000));
  await pass(20_000);
  expect(t.now().contact).toBe('denied');
  await t.send('Hi', 100);
  expect([t.turn().status, t.turn().reason, t.sends()]).toEqual(['not-sent', 'oversized', 0]);
});
