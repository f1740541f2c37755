export const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

export function isSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  const { length } = a;
  if (length !== b.length) return false;
  const left = new DataView(a.buffer, a.byteOffset);
  const right = new DataView(b.buffer, b.byteOffset);
  let at = 0;
  // Eight at a time. No bytes of valid JSON read as NaN or zero, where floats and their bits would disagree.
  for (; at + 8 <= length; at += 8)
    if (left.getFloat64(at, true) !== right.getFloat64(at, true)) return false;
  for (; at < length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Gives nothing for a body over `limit`. One that equals `known` gives `known` itself, and is never copied. */
export async function readBytes({ body, headers }: Response, limit: number, known?: Uint8Array) {
  const reader = body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  let same = known;
  if (Number(headers.get('Content-Length')) > limit) return void reader?.cancel().catch(() => {});
  for (let chunk; (chunk = (await reader?.read())?.value); length += chunk.length) {
    if (length + chunk.length > limit) return void reader?.cancel().catch(() => {});
    if (same && !isSameBytes(chunk, same.subarray(length, length + chunk.length))) same = undefined;
    chunks.push(chunk);
  }
  if (same?.length === length) return same;
  if (chunks.length === 1) return chunks[0];
  const bytes = new Uint8Array(length);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}
