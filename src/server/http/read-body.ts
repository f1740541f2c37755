import { Stop } from './answer.ts';

export type Body = Record<string, unknown>;

export const isObject = (value: unknown): value is Body =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Counts as it reads, since a declared length may be missing or false. */
async function readText({ body, headers }: Request, maxBytes: number): Promise<string> {
  const tooLarge = () => new Stop(413, `The request is larger than ${maxBytes} bytes.`);
  if (Number(headers.get('Content-Length')) > maxBytes) throw tooLarge();
  if (!body) return '';
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = '';
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.byteLength;
    // Cancelling the stream would make some servers drop the connection before the refusal is out.
    if (bytes > maxBytes) throw tooLarge();
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}

export async function readBody(request: Request, maxBytes: number): Promise<Body> {
  try {
    const body: unknown = JSON.parse(await readText(request, maxBytes));
    if (isObject(body)) return body;
  } catch (error) {
    if (error instanceof Stop) throw error;
  }
  throw new Stop(400, 'The request’s body is not a JSON object.');
}
