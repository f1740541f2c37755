import type * as z from 'zod/mini';
import type { SendRecord } from '../records.ts';
import { admit, resume } from '../runs/lifecycle.ts';
import * as schemas from '../schemas.ts';
import { awaitRun } from './sync.ts';
import { answerCall, pendingClientCalls } from '../runs/tools.ts';
import { failure, json, omitDefaults, POLICIES, textParts } from '../wire.ts';
import type { ExchangeResponse, JsonObject, Operation } from '../wire.ts';
import { addThread, storeMessage, type Call, type Thread, type World } from '../world.ts';

export type Answer = ExchangeResponse | Promise<ExchangeResponse>;

interface Context {
  world: World;
  user: string | undefined;
  /** Present for the two send operations. */
  record: SendRecord | undefined;
}

type Handler = (body: JsonObject, context: Context) => Answer;

function checked<T>(schema: z.ZodMiniType<T>, handle: (body: T, context: Context) => Answer): Handler {
  return (body, context) => {
    const parsed = schema.safeParse(body);
    if (parsed.success) return handle(parsed.data, context);
    return failure(400, `Invalid ${parsed.error.issues.map((issue) => issue.path.join('.')).join(', ')}.`);
  };
}

function onThread<T extends { conversationKey: string }>(
  schema: z.ZodMiniType<T>,
  handle: (body: T, thread: Thread, context: Context) => Answer,
): Handler {
  return checked(schema, (body, context) => {
    const thread = context.world.threads.get(body.conversationKey);
    if (!thread || thread.user !== context.user) return failure(404, 'Conversation not found.');
    return handle(body, thread, context);
  });
}

function send(sync: boolean): Handler {
  return onThread(schemas.sendMessage, (body, thread, { world, record }) => {
    if (!record) throw new Error('A send is recorded before it is handled.');
    const profile = body.setActiveProfileId;
    if (profile && !world.options.profiles?.includes(profile)) return failure(404, 'Profile not found.');
    const run = admit(world, thread, {
      record,
      parts: body.userMessage.content,
      script: world.scripts.shift(),
      override: body.overrideGenerationConfig,
    });
    if (record.outcome === 'refused') return failure(409, 'A run is already active.');
    if (sync && run) return awaitRun(world, run, 0);
    return json({
      runId: record.runId,
      status: sync && record.outcome === 'queued' && 'AGENT_STATUS_QUEUED',
    });
  });
}

function submitResults(sync: boolean): Handler {
  return onThread(schemas.submitResults, (body, thread, { world }) => {
    const run = thread.runs.get(body.runId);
    if (!run) return failure(404, 'Run not found.');
    const answers = new Map<Call, JsonObject>();
    for (const { toolCallId, toolName, resultJson = {} } of body.results) {
      const call = run.calls.find(({ wire }) => wire.id === toolCallId && wire.name === toolName);
      if (!call?.wire.isClientTool || call.state === 'approval' || answers.has(call)) {
        return failure(400, `Unexpected result for ${toolCallId}.`);
      }
      if (call.state === 'answered') return failure(410, `${toolCallId} was already submitted.`);
      answers.set(call, resultJson);
    }
    const { token, offset } = run.cursor;
    if (run.ending) return json(sync ? { runId: run.id, clientToolCursor: token } : {});
    if (sync && body.clientToolCursor !== token) return failure(400, 'Invalid clientToolCursor.');
    for (const [call, result] of answers) answerCall(world, run, call, result);
    resume(world, run);
    return sync ? awaitRun(world, run, offset) : json({});
  });
}

const handlers: Record<Operation, Handler> = {
  'create-thread': checked(schemas.createThread, ({ title, defaultGenerationConfig: config }, context) => {
    const { world, user } = context;
    const thread = addThread(world, { title, config, user });
    if (config?.systemPrompt) {
      storeMessage(world, thread, { role: 'ROLE_SYSTEM', content: textParts(config.systemPrompt) });
    }
    return json({ thread: describeThread(thread) });
  }),
  'update-settings': onThread(schemas.updateSettings, ({ settings }, thread) => {
    if (settings.interruptPolicy) thread.policy = POLICIES[settings.interruptPolicy];
    return json({});
  }),
  'update-default-generation-config': onThread(schemas.updateConfig, (body, thread) => {
    thread.config = body.defaultGenerationConfig;
    return json({});
  }),
  'send-message': send(false),
  'send-message-sync': send(true),
  'conversation-state': onThread(schemas.keyed, (_, thread) =>
    json({
      messageHistory: thread.messages,
      activeRunning: thread.active?.started,
      activeRunId: thread.active?.started && thread.active.id,
      lastRunStatus: thread.lastRunStatus,
      activitySequence: thread.activitySequence && String(thread.activitySequence),
      defaultGenerationConfig: omitDefaults(thread.config),
    }),
  ),
  'list-pending-client-tools': onThread(schemas.keyed, (_, thread) =>
    json({ toolCalls: pendingClientCalls(thread.active) }),
  ),
  'submit-client-tool-results': submitResults(false),
  'submit-client-tool-results-sync': submitResults(true),
  'list-threads': (_, { world, user }) =>
    json({
      threads: [...world.threads.values()].filter((thread) => thread.user === user).map(describeThread),
    }),
};

export const operations: ReadonlyMap<string, Handler> = new Map(Object.entries(handlers));

function describeThread(thread: Thread) {
  return omitDefaults({ threadId: thread.key, title: thread.title });
}
