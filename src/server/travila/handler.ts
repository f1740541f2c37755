import { asString } from '../../backends/json.ts';
import { withAssumptions, type Assumptions } from '../../backends/travila/assumptions.ts';
import { createErrorLog, HttpError, type Answer } from '../http/answer.ts';
import { createIdentifyUser } from '../http/identify-user.ts';
import { createJsonHandler, type Serve } from '../http/json-handler.ts';
import { checkShortString, parseJsonObject } from '../http/parse-request.ts';
import { readBody, requireJsonContentType } from '../http/read-body.ts';
import { createSendOnce } from '../http/send-once.ts';
import { createMemoryStore } from '../http/send-store.ts';
import type { Caller, ChatHandler, Operation } from '../http/types.ts';
import { checkAllowed } from '../limits/allow.ts';
import { measureJson } from '../limits/measure-json.ts';
import { createMemoryBudget } from '../limits/memory-budget.ts';
import { createOperations } from './operations.ts';
import type { ChatHandlerOptions } from './options.ts';

const lastSegment = (path: string) => path.replace(/\/$/, '').split('/').at(-1)!;

/** Maps the last segment of a path to its operation. A path that the host has corrected is served too. */
function createRoutes(operations: readonly Operation[], assumptions: Assumptions) {
  return new Map<string, Operation | 'end-session'>([
    [lastSegment(assumptions.sendSyncPath), 'send-message-sync'],
    [lastSegment(assumptions.submitSyncPath), 'submit-client-tool-results-sync'],
    [lastSegment(assumptions.listThreadsPath), 'list-threads'],
    ...operations.map((name) => [name, name] as const),
    ['end-session', 'end-session'],
  ]);
}

/** Creates the handler that stands between browsers and the service, and holds the secret key. */
export function createChatHandler(options: ChatHandlerOptions): ChatHandler {
  const { maxBodyBytes = 10_000_000, bodyTimeoutMs = 120_000, timeoutMs = 120_000 } = options;
  // A host that allows larger bodies allows more values in them too.
  const maxValues = Math.max(1_000_000, Math.floor(maxBodyBytes / 10));
  const withinMemoryBudget = createMemoryBudget(options.maxBytesInFlight ?? 80_000_000);
  const logError = createErrorLog(options.onError);
  const assumptions = withAssumptions(options.assumptions);
  const operations = createOperations(options, { assumptions, timeoutMs, logError });
  const routes = createRoutes(Object.keys(operations) as Operation[], assumptions);
  const identifyUser = createIdentifyUser(options.authenticate, logError);
  const sendOnce = createSendOnce(options.sendStore ?? createMemoryStore(), timeoutMs, logError);

  async function perform(operation: Operation, bytes: Uint8Array, caller: Caller): Promise<Answer> {
    const body = parseJsonObject(bytes);
    const conversationKey = asString(body.conversationKey);
    checkShortString('conversationKey', conversationKey);
    await checkAllowed(options.allow, { ...caller, operation, conversationKey });
    return { status: 200, body: await operations[operation](body, caller) };
  }

  const serve: Serve = async (request, setCookie) => {
    const operation = routes.get(lastSegment(new URL(request.url).pathname));
    if (!operation) throw new HttpError(404, 'The chat handler has no such operation.');
    requireJsonContentType(request);

    const user = await identifyUser(request, { operation, setCookie });
    // Ending a session is the work of `authenticate`, which has just cleared its cookie.
    if (operation === 'end-session') return { status: 200, body: {} };
    if (!user)
      throw new HttpError(401, 'The chat handler does not know who this is. Sign in, or allow cookies.');
    const idempotencyKey = request.headers.get('Idempotency-Key');
    checkShortString('Idempotency-Key', idempotencyKey);
    const bytes = await readBody(request, { maxBytes: maxBodyBytes, timeoutMs: bodyTimeoutMs });
    const parsedSize = measureJson(bytes, maxValues);

    // The budget comes after the check for a repeat, because a 429 would say that the first copy was not sent.
    const answer = () => withinMemoryBudget(parsedSize, () => perform(operation, bytes, { user, request }));
    if (operation.startsWith('send-') && idempotencyKey) return sendOnce(user, idempotencyKey, answer);
    return answer();
  };

  return createJsonHandler(serve, { origins: options.origins, logError });
}
