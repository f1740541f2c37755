import { toJSONSchema, type ZodMiniType } from 'zod/mini';
import type { JsonObject } from '../../backends/json.ts';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { POLICIES, writeConfig } from '../../backends/travila/write-requests.ts';
import { toDeclarations } from '../../core/tools/declare-tools.ts';
import { NEW_VISITOR } from '../http/anonymous-visitors.ts';
import { runHook, type LogError } from '../http/answer.ts';
import { parseRequest } from '../http/parse-request.ts';
import type { Caller, Operation } from '../http/types.ts';
import { spenderOf } from '../limits/client-address.ts';
import { createRateLimiter } from '../limits/rate-limit.ts';
import { createPolicyCheck } from './check-policy.ts';
import { onlyChanges } from './only-changes.ts';
import type { ChatHandlerOptions } from './options.ts';
import type { Redact } from './redact.ts';
import * as requests from './requests.ts';
import { createResponses } from './responses.ts';
import { createSend } from './send.ts';
import { createUpstream } from './upstream.ts';

type Operations = Record<Operation, (body: JsonObject, caller: Caller) => Promise<object>>;

const convertZodMini = (schema: object) =>
  Promise.resolve(toJSONSchema(schema as ZodMiniType, { io: 'input' }));

/** Everything that a browser can make the service do. Settings come from the host's options, never from the body. */
export function createOperations(
  options: ChatHandlerOptions,
  { assumptions, timeoutMs, logError }: { assumptions: Assumptions; timeoutMs: number; logError: LogError },
): Operations {
  const { tools, mapMessage, policy = 'reject', maxLoops } = options;
  const callService = createUpstream(options, assumptions, timeoutMs);
  const responses = createResponses(assumptions, options.systemPrompt);
  const send = createSend(options, { assumptions, callService, logError });
  const checkPolicy = createPolicyCheck(policy, logError);
  const conversationLimit = options.conversationLimit ?? { max: 300 };
  const limitNewThreads = createRateLimiter(conversationLimit, 'new conversations', logError);

  function redactFor(caller: Caller): Redact | undefined {
    if (!mapMessage) return undefined;
    return (message) => mapMessage(message, caller);
  }

  async function pinnedConfig() {
    if (!tools) return writeConfig(options);
    return writeConfig(options, await runHook('tools', () => toDeclarations(tools, convertZodMini)));
  }

  async function pinSettings(user: string, conversationKey: string) {
    const settings = { interruptPolicy: POLICIES[policy], maxLoops };
    return responses.updated(await callService(user, 'update-settings', { conversationKey, settings }));
  }

  async function createThread(user: string, request: object) {
    const created = responses.createdThread(await callService(user, 'create-thread', request));
    // The service ignores settings at creation, and a browser could skip the call that sets them.
    await pinSettings(user, created.thread.threadId);
    return created;
  }

  return {
    async 'create-thread'(body, caller) {
      const { title } = parseRequest(requests.createThread, body);
      const request = { title, defaultGenerationConfig: await pinnedConfig() };
      const spender = await spenderOf(caller, options.clientAddress);
      return limitNewThreads(spender, () => createThread(caller.user, request));
    },

    async 'update-settings'(body, { user }) {
      const { conversationKey } = parseRequest(requests.conversation, body);
      checkPolicy(body);
      return pinSettings(user, conversationKey);
    },

    async 'update-default-generation-config'(body, { user }) {
      const { conversationKey } = parseRequest(requests.conversation, body);
      const defaultGenerationConfig = await pinnedConfig();
      // An update replaces the whole config, so with nothing pinned it could only erase one.
      if (!defaultGenerationConfig) return {};
      const request = { conversationKey, defaultGenerationConfig };
      return responses.updated(await callService(user, 'update-default-generation-config', request));
    },

    async 'send-message'(body, caller) {
      return responses.receipt(await send('async', body, caller));
    },

    async 'send-message-sync'(body, caller) {
      return responses.run(await send('sync', body, caller), redactFor(caller));
    },

    async 'conversation-state'(body, caller) {
      const { conversationKey, since } = parseRequest(requests.readState, body);
      const text = await callService(caller.user, 'conversation-state', { conversationKey });
      return onlyChanges(await responses.state(text, redactFor(caller)), since);
    },

    async 'list-pending-client-tools'(body, { user }) {
      const request = parseRequest(requests.conversation, body);
      return responses.pendingTools(await callService(user, 'list-pending-client-tools', request));
    },

    async 'submit-client-tool-results'(body, { user }) {
      const request = parseRequest(requests.submitResults, body);
      return responses.receipt(await callService(user, 'submit-client-tool-results', request));
    },

    async 'submit-client-tool-results-sync'(body, caller) {
      const request = parseRequest(requests.submitResultsSync, body);
      const text = await callService(caller.user, assumptions.submitSyncPath, request);
      return responses.run(text, redactFor(caller));
    },

    async 'list-threads'(_body, { user }) {
      if (user === NEW_VISITOR) return { threads: [] };
      return responses.threads(await callService(user, assumptions.listThreadsPath, {}));
    },
  };
}
