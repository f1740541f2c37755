import type * as z from 'zod/mini';
import { isObject, type JsonObject } from '../../backends/json.ts';
import { HttpError } from './answer.ts';

/** Guards against cross-site request forgery: a form cannot send this type, and a script needs CORS to. */
export function requireJsonContentType({ headers }: Request): void {
  if (!/^application\/json\s*(;|$)/i.test(headers.get('Content-Type') ?? ''))
    throw new HttpError(415, 'The Content-Type must be application/json.');
}

/** Counts bytes as it reads, since `Content-Length` may be missing or false. */
async function readText({ body, headers }: Request, maxBytes: number): Promise<string> {
  const tooLarge = () => new HttpError(413, `The request is larger than ${maxBytes} bytes.`);
  if (Number(headers.get('Content-Length')) > maxBytes) throw tooLarge();
  if (!body) return '';
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let receivedBytes = 0;
  let text = '';
  while (true) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    receivedBytes += value.byteLength;
    // The stream is not cancelled, because some servers would then drop the connection before sending the 413.
    if (receivedBytes > maxBytes) throw tooLarge();
    text += decoder.decode(value, { stream: true });
  }
}

export async function readJsonBody(request: Request, maxBytes: number): Promise<JsonObject> {
  try {
    const body: unknown = JSON.parse(await readText(request, maxBytes));
    if (isObject(body)) return body;
  } catch (error) {
    if (error instanceof HttpError) throw error;
  }
  throw new HttpError(400, 'The request’s body is not a JSON object.');
}

/** Returns a copy of the fields that the schema names, and no others. Answers 400 if one is invalid. */
export function parseRequest<T>(schema: z.ZodMiniType<T>, body: JsonObject): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.');
  throw new HttpError(400, `The request’s "${field}" is missing or not allowed.`);
}
