import * as z from 'zod/mini';
import { TURN_REASONS, type TurnRecord, type TurnStatus } from '../core/turn.ts';
import { AMBIGUOUS_CAUSES, REFUSALS } from '../core/failure.ts';

/** Raise this only with a migration from every earlier version. */
export const STORAGE_VERSION = 1;

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const sequence = z.optional(z.string().check(z.regex(/^-?\d+$/)));
const evidence = z.enum(['response', 'run-lookup', 'run-id', 'position']);
const runStatus = z.enum([
  'queued',
  'running',
  'needs-action',
  'completed',
  'failed',
  'cancelled',
  'timed-out',
]);

const turn: z.ZodMiniType<TurnRecord> = z.object({
  id: z.string(),
  conversationKey: text,
  createdAt: z.number(),
  status: z.enum(Object.keys(TURN_REASONS) as TurnStatus[]),
  reason: z.optional(z.enum(Object.values(TURN_REASONS).flat())),
  evidence: z.optional(evidence),
  detail: text,
  runIds: z.array(z.string()),
  content: z.optional(z.object({ text: z.string() })),
  dismissed: flag,
  sentAgain: flag,
  revision: z.number(),
  textHash: z.number(),
  after: sequence,
  sentFrom: z.string(),
  repeats: flag,
  withdrawn: flag,
  baseline: z.optional(
    z.object({
      sequence,
      messageId: text,
      lastRunStatus: z.optional(runStatus),
      activeRunId: text,
      atRest: z.boolean(),
    }),
  ),
  receipt: z.optional(z.enum(['accepted', 'queued'])),
  refusal: z.optional(z.object({ cause: z.enum([...AMBIGUOUS_CAUSES, ...REFUSALS]), detail: z.string() })),
  possibleRunId: text,
  adopted: flag,
  question: z.optional(z.object({ id: z.string(), sure: z.boolean() })),
  ranAt: z.optional(z.number()),
  lastReplyId: text,
  completion: z.optional(z.object({ at: z.number(), evidence })),
  wait: z.optional(z.object({ since: z.number(), reads: z.number() })),
});

/** The shape of each kind of stored record. */
export const RECORDS = {
  turn,
  draft: z.object({ text: z.string() }),
  /** A conversation that the kit created, with the set-up that has been applied to it. */
  conversation: z.object({ title: z.string(), createdAt: z.number(), setup: text }),
  /** The conversation to return to. */
  current: z.object({ key: z.string() }),
  lock: z.object({ owner: z.string(), until: z.number() }),
};

export type RecordKind = keyof typeof RECORDS;
export type StoredRecord<Kind extends RecordKind> = z.infer<(typeof RECORDS)[Kind]>;

const envelope = z.object({ version: z.number(), data: z.optional(z.unknown()) });

export function unwrap(raw: string | null | undefined): z.infer<typeof envelope> | undefined {
  try {
    return envelope.safeParse(JSON.parse(raw ?? 'null')).data;
  } catch {
    return undefined;
  }
}
