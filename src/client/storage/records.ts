import * as z from 'zod/mini';
import { FILE_PROBLEMS, type Attachment } from '../../core/attachment.ts';
import type { CallRecord } from '../../core/tools/call-record.ts';
import { TURN_REASONS, type TurnRecord, type TurnStatus } from '../../core/turn.ts';
import { AMBIGUOUS_CAUSES, REFUSALS } from '../../core/failure.ts';

/** Raise this only with a migration from every earlier version. */
export const STORAGE_VERSION = 1;

// `z.enum` would add a kind of schema to every bundle.
const oneOf = <const Name>(names: readonly Name[]) => z.custom<Name>((name) => names.includes(name));
const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const sequence = z.optional(z.string().check(z.refine((digits) => /^-?\d+$/.test(digits))));
const evidence = oneOf(['response', 'run-lookup', 'run-id', 'position']);
const runStatus = oneOf([
  'queued',
  'running',
  'needs-action',
  'completed',
  'failed',
  'cancelled',
  'timed-out',
]);

const names = z.optional(z.array(z.string()));
const file = {
  id: z.string(),
  name: z.string(),
  mimeType: z.string(),
  kind: oneOf(['image', 'text', 'stored']),
  storedId: text,
  preview: text,
  omitted: flag,
};

const attachment: z.ZodMiniType<Attachment> = z.object({
  ...file,
  conversationKey: text,
  addedAt: z.number(),
  status: oneOf(['preparing', 'ready', 'failed']),
  problem: z.optional(oneOf(FILE_PROBLEMS)),
  detail: text,
});

const call: z.ZodMiniType<CallRecord> = z.object({
  conversationKey: z.string(),
  runId: z.string(),
  callId: z.string(),
  name: z.string(),
  stage: oneOf([
    'needs-approval',
    'needs-answer',
    'running',
    'abandoned',
    'answered',
    'submitted',
    'unconfirmed',
  ]),
  result: z.optional(z.unknown()),
  failed: flag,
  denied: flag,
  at: z.number(),
  tries: z.optional(z.number()),
});

const pendingCall = z.object({
  id: z.string(),
  type: oneOf(['tool', 'approval', 'question']),
  name: z.string(),
  arguments: z.unknown(),
});

const turn: z.ZodMiniType<TurnRecord> = z.object({
  id: z.string(),
  conversationKey: text,
  createdAt: z.number(),
  status: oneOf(Object.keys(TURN_REASONS) as TurnStatus[]),
  reason: z.optional(oneOf(Object.values(TURN_REASONS).flat())),
  evidence: z.optional(evidence),
  detail: text,
  runIds: z.array(z.string()),
  content: z.optional(
    z.object({ text: z.string(), files: z.optional(z.array(z.object(file))), context: text }),
  ),
  stop: z.optional(oneOf(['requested', 'unconfirmed'])),
  omittedFiles: names,
  uncheckedFiles: names,
  round: z.optional(z.object({ pending: z.array(pendingCall), cursor: text })),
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
  receipt: z.optional(oneOf(['accepted', 'queued'])),
  refusal: z.optional(z.object({ cause: oneOf([...AMBIGUOUS_CAUSES, ...REFUSALS]), detail: z.string() })),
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
  call,
  attachment,
  /** How far the person has seen a conversation. */
  seen: z.object({ createdAt: z.number(), status: z.string() }),
  draft: z.object({ text: z.string() }),
  /** A conversation that the kit created, with the set-up that has been applied to it. */
  conversation: z.object({ title: z.string(), createdAt: z.number(), setup: text, hadTools: flag }),
  /** The conversation to return to. */
  current: z.object({ key: z.string() }),
  /** How a widget was left. The script reads it before the chat has loaded. */
  widget: z.object({ open: z.boolean(), unread: z.number() }),
  /** Written and removed at once, to tell other tabs of a sign-out. */
  reset: z.object({}),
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
