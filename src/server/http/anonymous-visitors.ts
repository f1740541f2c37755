import { setUpFault } from './answer.ts';
import { forwardedHeader } from './origins.ts';
import type { Authenticate } from './types.ts';
import { importSigningKey, signToken, verifyToken } from './visitor-token.ts';

export interface AnonymousVisitorsOptions {
  /** Signs the cookie: 32 or more random characters, the same on every server. Without it, visitors get a 424. */
  secret: string | undefined;
  /** Your own login. Whoever it names is that user, and everyone else is a visitor. */
  signedIn?: Authenticate;
  /** Set it if the page and the handler are on different sites. It needs HTTPS. Default false. */
  crossSite?: boolean;
  /** Default `turnwise-visitor`. Over HTTPS, `__Host-` is put before it. */
  cookieName?: string;
  /** How long an identity lasts after its newest conversation was created. Default 180. */
  maxAgeDays?: number;
}

const VISITOR_PREFIX = 'anonymous:';
/** The user id of a visitor with no cookie yet, who gets an empty list of conversations rather than a 401. */
export const NEW_VISITOR = VISITOR_PREFIX;
const SECONDS_PER_DAY = 86_400;

export const isVisitor = (user: string) => user.startsWith(VISITOR_PREFIX);

const isHttps = (request: Request) =>
  forwardedHeader(request, 'Proto') === 'https' ||
  [request.url, request.headers.get('Origin')].some((address) => address?.startsWith('https:'));

function readCookie({ headers }: Request, name: string): string | undefined {
  const pairs = (headers.get('Cookie') ?? '').split(';').map((pair) => pair.trim());
  return pairs.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** An `authenticate` for sites with no login: a signed cookie, set when a visitor creates a conversation. */
export function anonymousVisitors(options: AnonymousVisitorsOptions): Authenticate {
  const { secret, signedIn, crossSite, cookieName = 'turnwise-visitor', maxAgeDays = 180 } = options;
  const maxAgeSeconds = Math.round(maxAgeDays * SECONDS_PER_DAY);
  const sameSite = crossSite ? 'SameSite=None; Partitioned' : 'SameSite=Lax';

  return async (request, context) => {
    const isSecure = crossSite || isHttps(request);
    // The prefix stops another subdomain from setting this cookie.
    const name = isSecure ? `__Host-${cookieName}` : cookieName;
    const token = readCookie(request, name);

    function writeCookie(value: string, seconds: number) {
      const cookie = `${name}=${value}; Max-Age=${seconds}; Path=/; HttpOnly; ${sameSite}`;
      context.setCookie(isSecure ? `${cookie}; Secure` : cookie);
    }

    if (context.operation === 'end-session') {
      if (token !== undefined) writeCookie('', 0);
      return undefined;
    }

    const user = await signedIn?.(request, context);
    if (typeof user === 'string' && isVisitor(user))
      throw setUpFault(`Ids that begin with "${VISITOR_PREFIX}" are kept for visitors.`);
    if (user) return user;

    const key = await importSigningKey(secret);
    let id = await verifyToken(key, token);
    if (context.operation === 'create-thread') {
      id ??= crypto.randomUUID();
      writeCookie(await signToken(key, id, maxAgeSeconds), maxAgeSeconds);
    }
    if (id) return VISITOR_PREFIX + id;
    return context.operation === 'list-threads' ? NEW_VISITOR : undefined;
  };
}
