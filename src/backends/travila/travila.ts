import type { Backend } from '../../core/backend.ts';
import { toFailure } from '../../core/failure.ts';
import { parseBody } from '../http.ts';
import { withAssumptions } from './assumptions.ts';
import { refuseSecretKey, SERVICE_URL } from './auth.ts';
import { createCall } from './call.ts';
import type { TravilaOptions } from './options.ts';
import { createReadConversation } from './read-conversation.ts';
import { doubtRunId, readReceipt, readRunReport, refuseBareError } from './read-responses.ts';
import * as schemas from './schemas.ts';
import { POLICIES, writeConfig, writeMessage, writeResults } from './write-requests.ts';

/** No conversation is named, so a 404 is about the address. */
const unnamed = { causeOf: (status: number) => (status === 404 ? ('wrong-address' as const) : undefined) };

/** The backend for Travila's conversation API. */
export function travila(options: TravilaOptions = {}): Backend {
  refuseSecretKey(options.apiKey);
  const baseUrl = (options.baseUrl ?? SERVICE_URL).trim().replace(/\/+$/, '');
  const assumptions = withAssumptions(options.assumptions);
  const sync = options.mode === 'sync';
  const { profileId, approvals } = options;
  const call = createCall(baseUrl, options);

  return {
    id: `travila:${baseUrl}`,
    sendTimeoutMs: sync ? 120_000 : undefined,
    files: { failsOnMissing: assumptions.fileResolutionConfirmed },

    async createConversation({ title, ...rest }) {
      const request = { title, defaultGenerationConfig: writeConfig(options) };
      const { text, url } = await call('create-thread', request, rest, unnamed);
      return { key: parseBody(schemas.createdThread, text, url).thread.threadId };
    },

    // `create-thread` ignores settings, and the default policy is not known.
    async setUpConversation(conversationKey, { policy, tools }, rest) {
      async function update(operation: string, fields: object) {
        const { text, url } = await call(operation, { conversationKey, ...fields }, rest);
        parseBody(schemas.anything, text, url);
      }
      await update('update-settings', { settings: { interruptPolicy: POLICIES[policy] } });
      if (tools)
        await update('update-default-generation-config', {
          defaultGenerationConfig: writeConfig(options, tools),
        });
    },

    async send(conversationKey, message, rest) {
      const { turnId, policy } = message;
      const request = {
        conversationKey,
        ...writeMessage(message, assumptions),
        setActiveProfileId: profileId,
      };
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

    readConversation: createReadConversation(call, options, assumptions),

    // Without a cursor, as after a lost response, the synchronous loop carries on by polling.
    async submitToolResults(conversationKey, results, rest) {
      const operation = results.cursor ? assumptions.submitSyncPath : 'submit-client-tool-results';
      const { text, url } = await call(operation, { conversationKey, ...writeResults(results) }, rest);
      const wire = parseBody(schemas.runResponse, text, url);
      if (!results.cursor || (wire.runId && wire.runId !== results.runId)) return {};
      return readRunReport({ ...wire, runId: results.runId }, assumptions);
    },

    decide: approvals && (async (key, decision, rest) => (await approvals.decide(key, decision, rest), {})),
    cancel: options.cancel,

    async endSession(rest) {
      // This is an operation of `turnwise/server`. The service, and a host's own server, give no identity to end.
      if (options.apiKey || baseUrl === SERVICE_URL) return;
      await call('end-session', {}, rest, unnamed).catch((error: unknown) => {
        if (toFailure(error).cause !== 'wrong-address') throw error;
      });
    },

    async listConversations(rest) {
      const { text, url } = await call(assumptions.listThreadsPath, {}, rest, unnamed);
      const wire = parseBody(schemas.threads, text, url);
      refuseBareError(wire, ['threads']);
      return (wire.threads ?? []).flatMap(
        ({ [assumptions.threadKeys.id]: key, [assumptions.threadKeys.title]: title }) =>
          typeof key === 'string' ? { key, title: typeof title === 'string' ? title : undefined } : [],
      );
    },
  };
}
