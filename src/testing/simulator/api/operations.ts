import type * as z from 'zod/mini';
import type { SendRecord } from '../records.ts';
import { admitSend, resumeRun } from '../runs/lifecycle.ts';
import * as schemas from '../schemas.ts';
import { awaitRun } from './sync.ts';
import { answerCall, pendingClientCalls } from '../runs/tools.ts';
import { errorResponse, jsonResponse, omitDefaults, POLICIES, textParts } from '../wire.ts';
import type { ExchangeResponse, JsonObject, Operation } from '../wire.ts';
import { addThread, storeMessage, type ToolCall, type Thread, type World } from '../world.ts';

export type Answer = ExchangeResponse | Promise<ExchangeResponse>;

interface Context {
  world: World;
  user: string | undefined;
  /** Present for the two send operations. */
  record: SendRecord | undefined;
}

type Handler = (body: JsonObject, context: Context) => Answer;

/** A handler that gets the validated body. An invalid one is answered with 400. */
function withBody<T>(schema: z.ZodMiniType<T>, handle: (body: T, context: Context) => Answer): Handler {
  return (body, context) => {
    const parsed = schema.safeParse(body);
    if (parsed.success) return handle(parsed.data, context);
    return errorResponse(
      400,
      `Invalid ${parsed.error.issues.map((issue) => issue.path.join('.')).join(', ')}.`,
    );
  };
}

/** A handler that also gets the caller's thread. An unknown one, or another user's, is answered with 404. */
function withThread<T extends { conversationKey: string }>(
  schema: z.ZodMiniType<T>,
  handle: (body: T, thread: Thread, context: Context) => Answer,
): Handler {
  return withBody(schema, (body, context) => {
    const thread = context.world.threads.get(body.conversationKey);
    if (!thread || thread.user !== context.user) return errorResponse(404, 'Conversation not found.');
    return handle(body, thread, context);
  });
}

function send({ sync }: { sync: boolean }): Handler {
  return withThread(schemas.sendMessage, (body, thread, { world, record }) => {
    if (!record) throw new Error('A send is recorded before it is handled.');
    const profile = body.setActiveProfileId;
    if (profile && !world.options.profiles?.includes(profile))
      return errorResponse(404, 'Profile not found.');
    const run = admitSend(world, thread, {
      record,
      parts: body.userMessage.content,
      script: world.scripts.shift(),
      override: body.overrideGenerationConfig,
    });
    if (record.outcome === 'refused') return errorResponse(409, 'A run is already active.');
    if (sync && run) return awaitRun(world, run, 0);
    return jsonResponse({
      runId: record.runId,
      status: sync && record.outcome === 'queued' ? 'AGENT_STATUS_QUEUED' : undefined,
    });
  });
}

function submitResults({ sync }: { sync: boolean }): Handler {
  return withThread(schemas.submitResults, (body, thread, { world }) => {
    const run = thread.runs.get(body.runId);
    if (!run) return errorResponse(404, 'Run not found.');
    const answers = new Map<ToolCall, JsonObject>();
    for (const { toolCallId, toolName, resultJson = {} } of body.results) {
      const call = run.calls.find(({ wire }) => wire.id === toolCallId && wire.name === toolName);
      if (!call?.wire.isClientTool || call.state === 'approval' || answers.has(call)) {
        return errorResponse(400, `Unexpected result for ${toolCallId}.`);
      }
      if (call.state === 'answered') return errorResponse(410, `${toolCallId} was already submitted.`);
      answers.set(call, resultJson);
    }
    const { token, offset } = run.cursor;
    if (run.ending) return jsonResponse(sync ? { runId: run.id, clientToolCursor: token } : {});
    if (sync && body.clientToolCursor !== token) return errorResponse(400, 'Invalid clientToolCursor.');
    for (const [call, result] of answers) answerCall(world, run, call, result);
    resumeRun(world, run);
    return sync ? awaitRun(world, run, offset) : jsonResponse({});
  });
}

const handlers: Record<Operation, Handler> = {
  'create-thread': withBody(schemas.createThread, ({ title, defaultGenerationConfig: config }, context) => {
    const { world, user } = context;
    const thread = addThread(world, { title, config, user });
    if (config?.systemPrompt) {
      storeMessage(world, thread, { role: 'ROLE_SYSTEM', content: textParts(config.systemPrompt) });
    }
    return jsonResponse({ thread: describeThread(thread) });
  }),
  'update-settings': withThread(schemas.updateSettings, ({ settings }, thread) => {
    if (settings.interruptPolicy) thread.policy = POLICIES[settings.interruptPolicy];
    return jsonResponse({});
  }),
  'update-default-generation-config': withThread(schemas.updateConfig, (body, thread) => {
    thread.config = body.defaultGenerationConfig;
    return jsonResponse({});
  }),
  'send-message': send({ sync: false }),
  'send-message-sync': send({ sync: true }),
  'conversation-state': withThread(schemas.conversation, (_, thread) =>
    jsonResponse({
      messageHistory: thread.messages,
      activeRunning: thread.active?.started,
      activeRunId: thread.active?.started ? thread.active.id : undefined,
      lastRunStatus: thread.lastRunStatus,
      activitySequence: thread.activitySequence > 0 ? String(thread.activitySequence) : undefined,
      defaultGenerationConfig: omitDefaults(thread.config),
    }),
  ),
  'list-pending-client-tools': withThread(schemas.conversation, (_, thread) =>
    jsonResponse({ toolCalls: pendingClientCalls(thread.active) }),
  ),
  'submit-client-tool-results': submitResults({ sync: false }),
  'submit-client-tool-results-sync': submitResults({ sync: true }),
  'list-threads': (_, { world, user }) =>
    jsonResponse({
      threads: [...world.threads.values()].filter((thread) => thread.user === user).map(describeThread),
    }),
};

export const operations: ReadonlyMap<string, Handler> = new Map(Object.entries(handlers));

function describeThread(thread: Thread) {
  return omitDefaults({ threadId: thread.key, title: thread.title });
}
