import { answerForError, HttpError, type Answer, type LogError } from './answer.ts';
import { createOriginCheck } from './origins.ts';
import type { ChatHandler } from './types.ts';

/** Answers one POST. Cookies that it sets are sent only if the answer's status is 200. */
export type Serve = (request: Request, setCookie: (cookie: string) => void) => Promise<Answer>;

const RESPONSE_HEADERS = {
  Allow: 'POST, OPTIONS',
  'Cache-Control': 'no-store',
  Vary: 'Origin',
  'X-Content-Type-Options': 'nosniff',
};

/** Surrounds `serve` with what every call needs: the origin check, CORS, cookies and error responses. */
export function createJsonHandler(
  serve: Serve,
  { origins, logError }: { origins: readonly string[] | undefined; logError: LogError },
): ChatHandler {
  const checkOrigin = createOriginCheck(origins);

  return async (request) => {
    const headers = new Headers(RESPONSE_HEADERS);
    let answer: Answer;
    try {
      checkOrigin(request, headers);
      if (request.method === 'OPTIONS') return new Response(null, { status: 204, headers });
      if (request.method !== 'POST') throw new HttpError(405, 'Every operation is a POST.');
      const cookies: string[] = [];
      answer = await serve(request, (cookie) => cookies.push(cookie));
      if (answer.status === 200) {
        for (const cookie of cookies) headers.append('Set-Cookie', cookie);
      }
    } catch (error) {
      answer = answerForError(error, logError);
    }
    if (answer.retryAfter) headers.set('Retry-After', answer.retryAfter);
    return Response.json(answer.body, { status: answer.status, headers });
  };
}
