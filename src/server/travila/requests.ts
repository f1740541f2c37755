import * as z from 'zod/mini';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { FAIL_GENERATION } from '../../backends/travila/write-requests.ts';
import { Stop } from '../http/answer.ts';
import { isObject, type Body } from '../http/read-body.ts';

// Parsing copies the fields that are named here, and no others.
const label = z.string().check(z.maxLength(1024));
const id = label.check(z.minLength(1));

export const newThread = z.object({ title: z.optional(label) });

export const keyed = z.object({ conversationKey: id });

export const read = z.extend(keyed, { since: z.optional(label) });

export const results = z.extend(keyed, {
  runId: id,
  results: z.array(z.object({ toolCallId: id, toolName: id, resultJson: z.record(z.string(), z.unknown()) })),
});

export const syncResults = z.extend(results, { clientToolCursor: z.optional(z.string()) });

const MOST_PARTS = 100;

export function sendSchema({ storedFilePart, fileNameKey }: Assumptions) {
  const named = { [fileNameKey]: z.optional(label) };
  const part = z.union([
    z.object({ type: z.literal('CONTENT_PART_TYPE_TEXT'), content: z.string() }),
    z.object({
      type: z.literal('CONTENT_PART_TYPE_IMAGE_BASE64'),
      // Not an address, which the service might fetch.
      content: z.string().check(z.refine((text) => !/[^A-Za-z\d+/=]/.test(text))),
      metadata: z.object({ mimeType: label.check(z.regex(/^image\/[\w.+-]+$/)), ...named }),
    }),
    z.object({
      type: z.literal(storedFilePart),
      content: id,
      metadata: z.optional(z.object({ mimeType: z.optional(label), ...named })),
    }),
  ]);
  // The length is checked first, so that a huge list costs no work.
  const content = z.pipe(z.array(z.unknown()).check(z.minLength(1), z.maxLength(MOST_PARTS)), z.array(part));
  return z.extend(keyed, { userMessage: z.object({ content }) });
}

export function take<T>(schema: z.ZodMiniType<T>, body: Body): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw new Stop(400, `The request’s "${result.error.issues[0]?.path.join('.')}" is missing or not allowed.`);
}

const holds = (given: unknown, wanted: unknown): boolean =>
  typeof wanted === 'object' && wanted !== null
    ? (isObject(given) || Array.isArray(given)) &&
      Object.entries(wanted).every(([key, value]) => holds((given as Body)[key], value))
    : given === wanted;

/** The one override that a browser may ask for: that a run fails rather than skip a file. */
export function fileResolutionIn(body: Body, assumptions: Assumptions): Body | undefined {
  const fields = assumptions.fileResolution(FAIL_GENERATION);
  return holds(body, fields) ? fields : undefined;
}
