import * as z from 'zod/mini';
import { FAIL_GENERATION, FILE_ID, IMAGE, POLICIES, REASONING, TEXT } from './wire.ts';

const id = z.string().check(z.minLength(1));
const jsonObject = z.record(z.string(), z.unknown());

const config = z.looseObject({
  systemPrompt: z.optional(z.string()),
  models: z.optional(z.array(z.unknown())),
  clientTools: z.optional(
    z.array(
      z.looseObject({
        name: id,
        serverId: z.literal('client'),
        description: z.optional(z.string()),
        parametersJsonSchema: z.optional(jsonObject),
      }),
    ),
  ),
  fileResolution: z.optional(z.object({ failureMode: z.optional(z.literal(FAIL_GENERATION)) })),
});

const part = z.object({
  type: z.enum([TEXT, REASONING, IMAGE, FILE_ID]),
  content: z.optional(z.string()),
  metadata: z.optional(jsonObject),
});

export const conversation = z.object({ conversationKey: id });

export const createThread = z.object({
  title: z.optional(z.string()),
  defaultGenerationConfig: z.optional(config),
});

export const updateSettings = z.extend(conversation, {
  settings: z.object({
    interruptPolicy: z.optional(z.enum(Object.keys(POLICIES) as (keyof typeof POLICIES)[])),
    maxLoops: z.optional(z.int().check(z.nonnegative())),
  }),
});

export const updateConfig = z.extend(conversation, { defaultGenerationConfig: config });

export const sendMessage = z.extend(conversation, {
  userMessage: z.object({ role: z.literal('ROLE_USER'), content: z.array(part).check(z.minLength(1)) }),
  setActiveProfileId: z.optional(z.string()),
  overrideGenerationConfig: z.optional(config),
});

export const submitResults = z.extend(conversation, {
  runId: id,
  results: z
    .array(z.object({ toolCallId: id, toolName: id, resultJson: z.optional(jsonObject) }))
    .check(z.minLength(1)),
  clientToolCursor: z.optional(z.string()),
});

export type GenerationConfig = z.infer<typeof config>;
