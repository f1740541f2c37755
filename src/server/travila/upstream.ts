import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { SERVICE_URL } from '../../backends/travila/auth.ts';
import { messageOf } from '../../core/failure.ts';
import { MISCONFIGURED, Stop } from '../http/answer.ts';
import type { ChatHandlerOptions } from './options.ts';

const MOST_LOGGED = 500;

/** Refusals that are part of normal use, and so are not logged. */
const ORDINARY: Record<number, string | undefined> = {
  404: 'The service does not know this conversation, or the handler’s profile.',
  409: 'The conversation is busy.',
  410: 'This was already submitted.',
  429: 'The service has had too many requests. Try again later.',
};

/** Headers trim spaces and take no line breaks. Escaping `%` too means that no two ids end up alike. */
const toHeaderValue = (user: string) => user.replace(/[^!-$&-~]+/g, encodeURIComponent);

/** The service's own words may quote the prompt or the key, so only the host's log gets them. */
function failureOf({ status, headers }: Response, text: string, cause: string, assumptions: Assumptions) {
  // A browser that is given 408 may repeat the request.
  if (status === 408 || status === 504) return new Stop(504, 'The service timed out.', { cause });
  const wait = headers.get('Retry-After') ?? '';
  const retryAfter = /^(\d+|\w{3}, [\w :]{20} GMT)$/.test(wait) ? wait : undefined;
  if (status < 400 || status >= 500)
    return new Stop(502, `The service answered with HTTP ${status}.`, { cause, retryAfter });
  if (assumptions.busyStatuses.includes(status)) return new Stop(status, ORDINARY[409]!, { retryAfter });
  if (status === 401 || status === 403)
    return new Stop(MISCONFIGURED, 'The service refused the chat handler. Check its `apiKey`.', { cause });
  // An API's own 404 is not a web page, and the browser must not take the conversation for gone.
  if (status === 404 && /^\s*</.test(text))
    return new Stop(MISCONFIGURED, 'The service was not found. Check the handler’s `baseUrl`.', { cause });
  const ordinary = ORDINARY[status];
  return new Stop(status, ordinary ?? 'The service refused the request. See the server’s log.', {
    retryAfter,
    cause: ordinary ? undefined : cause,
  });
}

/** Gives the function that makes one request to the service, once, and gives the text of a 2xx answer. */
export function createUpstream(options: ChatHandlerOptions, assumptions: Assumptions, timeoutMs: number) {
  const baseUrl = (options.baseUrl ?? SERVICE_URL).trim().replace(/\/+$/, '');
  const apiKey = options.apiKey?.trim() ?? '';
  const forLog = (text: string) => text.replaceAll(apiKey, '[key]').slice(0, MOST_LOGGED);

  return async (user: string, path: string, body: unknown): Promise<string> => {
    if (!/^[!-~]+$/.test(apiKey))
      throw new Stop(MISCONFIGURED, 'The chat handler has no usable `apiKey`.', { cause: 'Set `apiKey`.' });
    const url = `${baseUrl}/${path}`;
    // Not the browser's signal: a send must not be cut off because its page has gone.
    const signal = AbortSignal.timeout(timeoutMs);
    let response: Response;
    let text: string;
    try {
      response = await (options.fetch ?? fetch)(url, {
        method: 'POST',
        headers: {
          'Content-Type': 'application/json',
          'X-API-Key': apiKey,
          'X-On-Behalf-Of': toHeaderValue(user),
        },
        body: JSON.stringify(body),
        // Following one would hand the key to another address, and send again.
        redirect: 'manual',
        signal,
      });
      text = await response.text();
    } catch (error) {
      const cause = forLog(`${url}: ${messageOf(error)}`);
      throw new Stop(signal.aborted ? 504 : 502, 'The service gave no answer.', { cause });
    }
    if (response.ok) return text;
    throw failureOf(response, text, forLog(`HTTP ${response.status} from ${url}: ${text}`), assumptions);
  };
}
