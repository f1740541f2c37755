import { toJSONSchema, type ZodMiniType } from 'zod/mini';
import type { JsonObject } from '../../backends/json.ts';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { POLICIES, writeConfig } from '../../backends/travila/write-requests.ts';
import { toDeclarations } from '../../core/tools/declare-tools.ts';
import { NEW_VISITOR } from '../http/anonymous-visitors.ts';
import { HttpError, runHook } from '../http/answer.ts';
import { createRateLimiter } from '../http/limits.ts';
import { parseRequest } from '../http/read-body.ts';
import type { Caller, Operation } from '../http/types.ts';
import { onlyChanges } from './only-changes.ts';
import type { ChatHandlerOptions } from './options.ts';
import type { Redact } from './redact.ts';
import * as requests from './requests.ts';
import { createResponses } from './responses.ts';
import { createUpstream } from './upstream.ts';

type Operations = Record<Operation, (body: JsonObject, caller: Caller) => Promise<object>>;

const convertZodMini = (schema: object) =>
  Promise.resolve(toJSONSchema(schema as ZodMiniType, { io: 'input' }));

/** Everything that a browser can make the service do. Settings come from the host's options, never from the body. */
export function createOperations(
  options: ChatHandlerOptions,
  assumptions: Assumptions,
  timeoutMs: number,
): Operations {
  const { tools, mapMessage, allowFile, policy = 'reject', maxLoops } = options;
  const callService = createUpstream(options, assumptions, timeoutMs);
  const responses = createResponses(assumptions, options.systemPrompt);
  const sendSchema = requests.createSendSchema(assumptions);
  const countSend = createRateLimiter(options.sendLimit ?? { max: 1000 }, 'messages');
  const countNewThread = createRateLimiter(options.conversationLimit ?? { max: 300 }, 'new conversations');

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

  /** Checks a send, counts it against the limit, and returns the request for the service. */
  async function prepareSend(body: JsonObject, caller: Caller) {
    const { conversationKey, userMessage } = parseRequest(sendSchema, body);
    for (const { type, content: fileId } of userMessage.content) {
      if (type !== assumptions.storedFilePart) continue;
      const verdict = await runHook('allowFile', () => allowFile?.(fileId, caller));
      if (verdict !== true)
        throw new HttpError(
          422,
          'The chat handler’s `allowFile` did not allow a stored file in this message.',
        );
    }
    countSend();
    return {
      conversationKey,
      userMessage: { role: 'ROLE_USER', content: userMessage.content },
      ...requests.fileResolutionIn(body, assumptions),
      setActiveProfileId: options.profileId,
    };
  }

  return {
    async 'create-thread'(body, { user }) {
      const { title } = parseRequest(requests.createThread, body);
      const request = { title, defaultGenerationConfig: await pinnedConfig() };
      countNewThread();
      const created = responses.createdThread(await callService(user, 'create-thread', request));
      // The service ignores settings at creation, and a browser could skip the call that sets them.
      await pinSettings(user, created.thread.threadId);
      return created;
    },

    async 'update-settings'(body, { user }) {
      return pinSettings(user, parseRequest(requests.conversation, body).conversationKey);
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
      const request = await prepareSend(body, caller);
      return responses.receipt(await callService(caller.user, 'send-message', request));
    },

    async 'send-message-sync'(body, caller) {
      const request = assumptions.sendSyncRequest(await prepareSend(body, caller));
      const text = await callService(caller.user, assumptions.sendSyncPath, request);
      return responses.run(text, redactFor(caller));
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
