import type * as z from 'zod/mini';
import { BackendError } from '../core/failure.ts';
import { parseJsonOrText } from './json.ts';

/** The body of a 2xx response, with the address that error messages name. */
export interface ResponseBody {
  url: string;
  text: string;
}

export const isWebPage = (text: string) => /^\s*</.test(text);

const isBlank = (text: string) => text.trim() === '';

function describeProblem(text: string, field: string | undefined): string {
  if (isBlank(text)) return 'an empty body';
  if (isWebPage(text)) return 'a web page instead of JSON. Check the baseUrl';
  return field ? `an unexpected "${field}"` : 'something that is not a JSON object';
}

/** Validates the answer to a read. An empty body fails: a proxy can send one, and it says nothing of the data. */
export function parseBody<T>(schema: z.ZodMiniType<T>, { url, text }: ResponseBody): T {
  const result = schema.safeParse(parseJsonOrText(text));
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.');
  throw new BackendError('bad-response', `${url} answered with ${describeProblem(text, field)}.`);
}

/** Validates the answer to a write. Its 2xx status is the receipt, so an empty body counts as `{}`. */
export function parseReceipt<T>(schema: z.ZodMiniType<T>, { url, text }: ResponseBody): T {
  return parseBody(schema, { url, text: isBlank(text) ? '{}' : text });
}
