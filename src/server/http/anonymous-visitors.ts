import { fromHex, toHex, utf8 } from './hex.ts';
import type { Authenticate } from '../travila/options.ts';
import { forwarded } from './origins.ts';

export interface AnonymousVisitorsOptions {
  /** Signs the cookie: 32 or more random characters, the same on every server. Without it, visitors are refused. */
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

const PREFIX = 'anonymous:';
/** A visitor with no identity yet, whose list of conversations is empty rather than forbidden. */
export const NEWCOMER = PREFIX;
/** The id, the second at which it ends, and their signature. */
const COOKIE = /^([\da-f-]{36})\.(\d{1,15})\.([\da-f]{64})$/;

const isHttps = (request: Request) =>
  forwarded(request, 'Proto') === 'https' ||
  [request.url, request.headers.get('Origin')].some((address) => address?.startsWith('https:'));

const cookiesNamed = (name: string, { headers }: Request) =>
  (headers.get('Cookie') ?? '')
    .split(';')
    .map((pair) => pair.trim())
    .flatMap((pair) => (pair.startsWith(`${name}=`) ? pair.slice(name.length + 1) : []));

/** An `authenticate` for sites with no login: a signed cookie, set when a visitor creates a conversation. */
export function anonymousVisitors(options: AnonymousVisitorsOptions): Authenticate {
  const { secret = '', signedIn, crossSite, cookieName = 'turnwise-visitor', maxAgeDays = 180 } = options;
  const maxAge = Math.round(maxAgeDays * 86_400);
  // The label keeps these signatures apart from anything else that the secret signs.
  const signed = (id: string, end: string | number) => utf8(`turnwise-visitor.${id}.${end}`);

  function importKey() {
    if (secret.length < 32)
      throw new Error('anonymousVisitors needs a `secret` of 32 or more characters: `openssl rand -hex 32`.');
    return crypto.subtle.importKey('raw', utf8(secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
      'sign',
      'verify',
    ]);
  }

  async function verify(key: CryptoKey, cookie = ''): Promise<string | undefined> {
    const [, id, end, signature] = COOKIE.exec(cookie) ?? [];
    if (!id || !end || !signature || Number(end) * 1000 <= Date.now()) return undefined;
    return (await crypto.subtle.verify('HMAC', key, fromHex(signature), signed(id, end))) ? id : undefined;
  }

  return async (request, context) => {
    const secure = crossSite || isHttps(request);
    // The prefix stops a neighbouring subdomain from planting an identity of its own.
    const name = secure ? `__Host-${cookieName}` : cookieName;
    const scope = crossSite ? 'SameSite=None; Partitioned' : 'SameSite=Lax';
    const write = (value: string, seconds: number) =>
      context.setCookie(
        `${name}=${value}; Max-Age=${seconds}; Path=/; HttpOnly; ${scope}${secure ? '; Secure' : ''}`,
      );
    const [cookie] = cookiesNamed(name, request);
    if (context.operation === 'end-session') {
      if (cookie !== undefined) write('', 0);
      return undefined;
    }

    const user = await signedIn?.(request, context);
    if (user?.startsWith(PREFIX)) throw new Error(`Ids that begin with "${PREFIX}" are kept for visitors.`);
    if (user) return user;

    const key = await importKey();
    let id = await verify(key, cookie);
    if (context.operation === 'create-thread') {
      id ??= crypto.randomUUID();
      const end = Math.floor(Date.now() / 1000) + maxAge;
      write(`${id}.${end}.${toHex(await crypto.subtle.sign('HMAC', key, signed(id, end)))}`, maxAge);
    }
    if (id) return PREFIX + id;
    return context.operation === 'list-threads' ? NEWCOMER : undefined;
  };
}
