import { withAssumptions } from '../../backends/travila/assumptions.ts';
import { answerTo, Stop, type Answer, type Report } from '../http/answer.ts';
import { checkAllowed } from '../http/limits.ts';
import { asText } from './messages.ts';
import { createOperations } from './operations.ts';
import type { Authenticate, ChatHandler, ChatHandlerOptions, Operation } from './options.ts';
import { createOriginCheck } from '../http/origins.ts';
import { readBody } from '../http/read-body.ts';
import { createSendOnce } from '../http/send-once.ts';
import { createMemoryStore } from '../http/send-store.ts';

const lastSegment = (path: string) => path.replace(/\/$/, '').split('/').at(-1)!;

/** Creates the handler that stands between browsers and the service, and holds the secret key. */
export function createChatHandler(options: ChatHandlerOptions): ChatHandler {
  const { authenticate, onError = console.error, maxBodyBytes = 10_000_000, timeoutMs = 120_000 } = options;
  const report: Report = (error) => {
    // A logger that fails must not change what the browser is told.
    Promise.resolve(error).then(onError).catch(console.error);
  };
  const assumptions = withAssumptions(options.assumptions);
  const checkOrigin = createOriginCheck(options.origins);
  const operations = createOperations(options, assumptions, timeoutMs);
  const sendOnce = createSendOnce(options.sendStore ?? createMemoryStore(), timeoutMs, report);
  const routes = new Map<string, Operation | 'end-session'>([
    [lastSegment(assumptions.sendSyncPath), 'send-message-sync'],
    [lastSegment(assumptions.submitSyncPath), 'submit-client-tool-results-sync'],
    [lastSegment(assumptions.listThreadsPath), 'list-threads'],
    ...(Object.keys(operations) as Operation[]).map((name) => [name, name] as const),
    ['end-session', 'end-session'],
  ]);

  async function identify(...call: Parameters<Authenticate>): Promise<string | undefined> {
    try {
      if (!authenticate)
        throw new Error('createChatHandler needs `authenticate`, such as anonymousVisitors.');
      const user = await authenticate(...call);
      if (!user) return undefined;
      // Half of a surrogate pair has no encoding.
      if (typeof user === 'string' && !/\p{Surrogate}/u.test(user)) return user;
      throw new Error('`authenticate` must give the user’s id as well-formed text.');
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  async function serve(request: Request, setCookie: (cookie: string) => void): Promise<Answer> {
    if (request.method !== 'POST') throw new Stop(405, 'Every operation is a POST.');
    const operation = routes.get(lastSegment(new URL(request.url).pathname));
    if (!operation) throw new Stop(404, 'The chat handler has no such operation.');
    // No form can send this type, and no other site's script without asking first.
    if (!/^application\/json\s*(;|$)/i.test(request.headers.get('Content-Type') ?? ''))
      throw new Stop(415, 'The Content-Type must be application/json.');

    const user = await identify(request, { operation, setCookie });
    if (operation === 'end-session') return { status: 200, body: {} };
    if (!user) throw new Stop(401, 'The chat handler does not know who this is. Sign in, or allow cookies.');
    const body = await readBody(request, maxBodyBytes);

    const run = async (): Promise<Answer> => {
      const conversationKey = asText(body.conversationKey);
      await checkAllowed(options.allow, { user, request, operation, conversationKey });
      return { status: 200, body: await operations[operation](body, { user, request }) };
    };
    const sendKey = operation.startsWith('send-') && request.headers.get('Idempotency-Key');
    return sendKey ? sendOnce(user, sendKey, run) : run();
  }

  return async (request) => {
    const headers = new Headers({
      Allow: 'POST, OPTIONS',
      'Cache-Control': 'no-store',
      Vary: 'Origin',
      'X-Content-Type-Options': 'nosniff',
    });
    let answer: Answer;
    try {
      checkOrigin(request, headers);
      if (request.method === 'OPTIONS') return new Response(null, { status: 204, headers });
      const cookies: string[] = [];
      answer = await serve(request, (cookie) => cookies.push(cookie));
      if (answer.status === 200) for (const cookie of cookies) headers.append('Set-Cookie', cookie);
    } catch (error) {
      answer = answerTo(error, report);
    }
    if (answer.retryAfter) headers.set('Retry-After', answer.retryAfter);
    return Response.json(answer.body, { status: answer.status, headers });
  };
}
