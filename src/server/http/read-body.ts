import { HttpError } from './answer.ts';

export interface BodyLimits {
  maxBytes: number;
  timeoutMs: number;
}

/** Guards against cross-site request forgery: a form cannot send this type, and a script needs CORS to. */
export function requireJsonContentType({ headers }: Request): void {
  if (!/^application\/json\s*(;|$)/i.test(headers.get('Content-Type') ?? ''))
    throw new HttpError(415, 'The Content-Type must be application/json.');
}

const tooLarge = (maxBytes: number) => new HttpError(413, `The request is larger than ${maxBytes} bytes.`);

/** Copies the chunks into one buffer. A list of them would fill the heap if they came a byte at a time. */
async function readAll(reader: ReadableStreamDefaultReader<Uint8Array>, maxBytes: number) {
  let buffer = new Uint8Array(0);
  let length = 0;
  while (true) {
    const { done, value } = await reader.read().catch(() => {
      throw new HttpError(400, 'The request’s body broke off.');
    });
    if (done) return buffer.subarray(0, length);
    const newLength = length + value.byteLength;
    if (newLength > maxBytes) throw tooLarge(maxBytes);
    if (newLength > buffer.length) {
      const larger = new Uint8Array(Math.max(newLength, Math.min(2 * buffer.length, maxBytes)));
      larger.set(buffer);
      buffer = larger;
    }
    buffer.set(value, length);
    length = newLength;
  }
}

/** Reads a body within its limits. It counts the bytes itself, since `Content-Length` may be missing or false. */
export async function readBody(request: Request, { maxBytes, timeoutMs }: BodyLimits): Promise<Uint8Array> {
  const { body, bodyUsed, headers } = request;
  if (Number(headers.get('Content-Length')) > maxBytes) throw tooLarge(maxBytes);
  if (!body || bodyUsed) return new Uint8Array(0);
  const reader = body.getReader();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => {
      reject(new HttpError(408, `The request’s body did not arrive within ${timeoutMs} ms.`));
    }, timeoutMs);
  });
  try {
    return await Promise.race([readAll(reader, maxBytes), deadline]);
  } finally {
    clearTimeout(timer);
    // The stream is not cancelled, because some servers would then drop the connection before sending the error.
    reader.releaseLock();
  }
}
