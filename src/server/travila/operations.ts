import { toJSONSchema, type ZodMiniType } from 'zod/mini';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { POLICIES, writeConfig } from '../../backends/travila/write-requests.ts';
import { toDeclarations } from '../../core/declare-tools.ts';
import { NEWCOMER } from '../http/anonymous-visitors.ts';
import { askHost, Stop } from '../http/answer.ts';
import { createCounter } from '../http/limits.ts';
import type { Redact } from './messages.ts';
import { onlyChanges } from './only-changes.ts';
import type { Caller, ChatHandlerOptions, Operation } from './options.ts';
import type { Body } from '../http/read-body.ts';
import * as requests from './requests.ts';
import { createResponses } from './responses.ts';
import { createUpstream } from './upstream.ts';

type Operations = Record<Operation, (body: Body, caller: Caller) => Promise<object>>;

const { take, keyed } = requests;
const convertZodMini = (schema: object) =>
  Promise.resolve(toJSONSchema(schema as ZodMiniType, { io: 'input' }));

/** All that a browser can have the service do. */
export function createOperations(
  options: ChatHandlerOptions,
  assumptions: Assumptions,
  timeoutMs: number,
): Operations {
  const { tools, mapMessage, allowFile, policy = 'reject', maxLoops } = options;
  const call = createUpstream(options, assumptions, timeoutMs);
  const responses = createResponses(assumptions, options.systemPrompt);
  const sendSchema = requests.sendSchema(assumptions);
  const countSend = createCounter(options.sendLimit ?? { max: 1000 }, 'messages');
  const countThread = createCounter(options.conversationLimit ?? { max: 300 }, 'new conversations');

  const redactFor = (caller: Caller): Redact | undefined =>
    mapMessage && ((message) => mapMessage(message, caller));

  const pinnedConfig = async () =>
    writeConfig(options, tools && (await askHost('tools', () => toDeclarations(tools, convertZodMini))));

  async function pinSettings(user: string, conversationKey: string) {
    const settings = { interruptPolicy: POLICIES[policy], maxLoops };
    return responses.nothing(await call(user, 'update-settings', { conversationKey, settings }));
  }

  async function admitSend(body: Body, caller: Caller) {
    const { conversationKey, userMessage } = take(sendSchema, body);
    for (const { type, content: id } of userMessage.content) {
      if (type !== assumptions.storedFilePart) continue;
      if ((await askHost('allowFile', () => allowFile?.(id, caller))) !== true)
        throw new Stop(422, 'The chat handler’s `allowFile` did not allow a stored file in this message.');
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
      const request = { ...take(requests.newThread, body), defaultGenerationConfig: await pinnedConfig() };
      countThread();
      const created = responses.createdThread(await call(user, 'create-thread', request));
      // Creation ignores settings, and a browser could leave out the call that sets them.
      await pinSettings(user, created.thread.threadId);
      return created;
    },

    'update-settings': (body, { user }) => pinSettings(user, take(keyed, body).conversationKey),

    async 'update-default-generation-config'(body, { user }) {
      const request = { ...take(keyed, body), defaultGenerationConfig: await pinnedConfig() };
      // An update replaces the config whole, so with nothing pinned it could only erase one.
      if (!request.defaultGenerationConfig) return {};
      return responses.nothing(await call(user, 'update-default-generation-config', request));
    },

    'send-message': async (body, caller) =>
      responses.receipt(await call(caller.user, 'send-message', await admitSend(body, caller))),

    async 'send-message-sync'(body, caller) {
      const request = assumptions.sendSyncRequest(await admitSend(body, caller));
      return responses.run(await call(caller.user, assumptions.sendSyncPath, request), redactFor(caller));
    },

    async 'conversation-state'(body, caller) {
      const { since, ...request } = take(requests.read, body);
      const text = await call(caller.user, 'conversation-state', request);
      return onlyChanges(await responses.state(text, redactFor(caller)), since);
    },

    'list-pending-client-tools': async (body, { user }) =>
      responses.pendingTools(await call(user, 'list-pending-client-tools', take(keyed, body))),

    'submit-client-tool-results': async (body, { user }) =>
      responses.receipt(await call(user, 'submit-client-tool-results', take(requests.results, body))),

    async 'submit-client-tool-results-sync'(body, caller) {
      const request = take(requests.syncResults, body);
      return responses.run(await call(caller.user, assumptions.submitSyncPath, request), redactFor(caller));
    },

    'list-threads': async (_, { user }) =>
      user === NEWCOMER
        ? { threads: [] }
        : responses.threads(await call(user, assumptions.listThreadsPath, {})),
  };
}
