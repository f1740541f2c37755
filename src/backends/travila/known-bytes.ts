import { decode, isSameBytes } from '../bytes.ts';

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 91, 93, 123, 125];

/** The place of the quote that ends the string which opens at `at`, or -1. */
function endOfString(bytes: Uint8Array, at: number): number {
  for (let escaped = true; escaped && at >= 0;) {
    at = bytes.indexOf(QUOTE, at + 1);
    escaped = false;
    for (let back = at - 1; bytes[back] === BACKSLASH; back--) escaped = !escaped;
  }
  return at;
}

/** Walks JSON from `at` to the first bracket that `wanted` accepts, and gives the place after it, or 0. */
function seek(bytes: Uint8Array, at: number, wanted: (depth: number, string: number, at: number) => boolean) {
  for (let depth = 0, string = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      at = endOfString(bytes, (string = at));
      if (at < 0) break;
      continue;
    }
    if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else continue;
    if (wanted(depth, string, at)) return at + 1;
  }
  return 0;
}

const startOfHistory = (bytes: Uint8Array) =>
  seek(
    bytes,
    0,
    (depth, string, at) =>
      depth === 2 && /^"messageHistory"\s*:\s*\[$/.test(decode(bytes.subarray(string, at + 1))),
  );

/** A place between two messages of each body, up to which it need not be walked again. */
const walked = new WeakMap<Uint8Array, number>();

/** If a history begins with the whole of an earlier one, byte for byte, gives its body with `{}` for that part. */
export function withoutKnownMessages(bytes: Uint8Array, earlier: Uint8Array): Uint8Array | undefined {
  const [from, start] = [startOfHistory(earlier), startOfHistory(bytes)];
  if (!from || !start) return undefined;
  let end = seek(earlier, walked.get(earlier) ?? from, (depth) => depth < 0) - 1;
  while (earlier[end - 1]! <= 32) end--;
  const after = start + end - from;
  if (
    earlier[end - 1] !== CLOSE_OBJECT ||
    !isSameBytes(earlier.subarray(from, end), bytes.subarray(start, after))
  )
    return undefined;
  walked.set(bytes, after);
  const rest = new Uint8Array(start + 2 + bytes.length - after);
  rest.set(bytes.subarray(0, start));
  rest.set([OPEN_OBJECT, CLOSE_OBJECT], start);
  rest.set(bytes.subarray(after), start + 2);
  return rest;
}
