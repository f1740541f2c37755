import type { Backend, CallOptions, InterruptPolicy } from '../../core/backend.ts';
import type { ConversationState } from '../../core/conversation.ts';
import type { FailureCause } from '../../core/failure.ts';
import { parseBody, post } from '../http.ts';
import { withAssumptions } from './assumptions.ts';
import { headersFor, refuseSecretKey, SERVICE_URL } from './auth.ts';
import type { TravilaOptions } from './options.ts';
import { doubtRunId, readReceipt, readRunReport, readState } from './read-responses.ts';
import * as schemas from './schemas.ts';

const POLICIES: Record<InterruptPolicy, string> = {
  reject: 'INTERRUPT_POLICY_REJECT_NEW',
  interrupt: 'INTERRUPT_POLICY_CANCEL_ONGOING',
  queue: 'INTERRUPT_POLICY_QUEUE',
  ignore: 'INTERRUPT_POLICY_IGNORE',
};

/** The text that each state was read from. It is not per backend, since a host may make one on every render. */
const sources = new WeakMap<ConversationState, string>();

/** The backend for Travila's conversation API. */
export function travila(options: TravilaOptions = {}): Backend {
  refuseSecretKey(options.apiKey);
  const baseUrl = (options.baseUrl ?? SERVICE_URL).trim().replace(/\/+$/, '');
  const assumptions = withAssumptions(options.assumptions);
  const sync = options.mode === 'sync';
  const { model, systemPrompt, profileId } = options;
  const config = model || systemPrompt ? { models: model ? [model] : undefined, systemPrompt } : undefined;

  async function call(
    operation: string,
    body: unknown,
    { signal }: CallOptions,
    extra: { turnId?: string; causeOf?: (status: number) => FailureCause | undefined } = {},
  ) {
    const url = `${baseUrl}/${operation}`;
    const text = await post({
      url,
      body,
      signal,
      headers: (refresh) => headersFor(options, refresh, extra.turnId),
      canRefresh: options.getToken !== undefined || typeof options.headers === 'function',
      fetch: options.fetch,
      causeOf: extra.causeOf,
    });
    return { text, url };
  }

  return {
    id: `travila:${baseUrl}`,
    sendTimeoutMs: sync ? 120_000 : undefined,

    async createConversation({ title, ...rest }) {
      // No conversation is named here, so a 404 is about the address.
      const causeOf = (status: number) => (status === 404 ? 'wrong-address' : undefined);
      const { text, url } = await call('create-thread', { title, defaultGenerationConfig: config }, rest, {
        causeOf,
      });
      return { key: parseBody(schemas.createdThread, text, url).thread.threadId };
    },

    // `create-thread` ignores settings, and the default policy is not known.
    async setUpConversation(conversationKey, { policy }, rest) {
      const settings = { interruptPolicy: POLICIES[policy] };
      const { text, url } = await call('update-settings', { conversationKey, settings }, rest);
      parseBody(schemas.anything, text, url);
    },

    async send(conversationKey, { turnId, text: content, policy }, rest) {
      const userMessage = { role: 'ROLE_USER', content: [{ type: 'CONTENT_PART_TYPE_TEXT', content }] };
      const request = { conversationKey, userMessage, setActiveProfileId: profileId };
      // The conversation was read a moment ago, so a 404 is more likely about the profile.
      const causeOf = (status: number) =>
        assumptions.busyStatuses.includes(status)
          ? 'busy'
          : status === 404 && profileId
            ? 'misconfigured'
            : undefined;
      const { text, url } = await (sync
        ? call(assumptions.sendSyncPath, assumptions.sendSyncRequest(request), rest, { turnId, causeOf })
        : call('send-message', request, rest, { turnId, causeOf }));
      const wire = parseBody(schemas.runResponse, text, url);
      return doubtRunId(sync ? readRunReport(wire, assumptions) : readReceipt(wire), policy);
    },

    async readConversation(conversationKey, { previous, ...rest }) {
      const { text, url } = await call('conversation-state', { conversationKey }, rest);
      if (previous && sources.get(previous) === text) return previous;
      const state = readState(parseBody(schemas.state, text, url), assumptions);
      sources.set(state, text);
      return state;
    },
  };
}
