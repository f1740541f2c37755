import { asString } from '../../backends/json.ts';
import { withAssumptions, type Assumptions } from '../../backends/travila/assumptions.ts';
import { createErrorLog, HttpError, type Answer } from '../http/answer.ts';
import { createIdentifyUser } from '../http/identify-user.ts';
import { createJsonHandler, type Serve } from '../http/json-handler.ts';
import { checkAllowed } from '../http/limits.ts';
import { readJsonBody, requireJsonContentType } from '../http/read-body.ts';
import { createSendOnce } from '../http/send-once.ts';
import { createMemoryStore } from '../http/send-store.ts';
import type { ChatHandler, Operation } from '../http/types.ts';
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
  const { maxBodyBytes = 10_000_000, timeoutMs = 120_000 } = options;
  const logError = createErrorLog(options.onError);
  const assumptions = withAssumptions(options.assumptions);
  const operations = createOperations(options, assumptions, timeoutMs);
  const routes = createRoutes(Object.keys(operations) as Operation[], assumptions);
  const identifyUser = createIdentifyUser(options.authenticate, logError);
  const sendOnce = createSendOnce(options.sendStore ?? createMemoryStore(), timeoutMs, logError);

  const serve: Serve = async (request, setCookie) => {
    const operation = routes.get(lastSegment(new URL(request.url).pathname));
    if (!operation) throw new HttpError(404, 'The chat handler has no such operation.');
    requireJsonContentType(request);

    const user = await identifyUser(request, { operation, setCookie });
    // Ending a session is the work of `authenticate`, which has just cleared its cookie.
    if (operation === 'end-session') return { status: 200, body: {} };
    if (!user)
      throw new HttpError(401, 'The chat handler does not know who this is. Sign in, or allow cookies.');
    const body = await readJsonBody(request, maxBodyBytes);

    const perform = async (): Promise<Answer> => {
      const conversationKey = asString(body.conversationKey);
      await checkAllowed(options.allow, { user, request, operation, conversationKey });
      return { status: 200, body: await operations[operation](body, { user, request }) };
    };
    const idempotencyKey = request.headers.get('Idempotency-Key');
    if (operation.startsWith('send-') && idempotencyKey) return sendOnce(user, idempotencyKey, perform);
    return perform();
  };

  return createJsonHandler(serve, { origins: options.origins, logError });
}
