import { Stop } from './answer.ts';

const parse = (address: string) => (URL.canParse(address) ? new URL(address) : undefined);

/** Each proxy adds its own value after the browser's. */
export const forwarded = ({ headers }: Request, name: 'Host' | 'Proto') =>
  headers.get(`X-Forwarded-${name}`)?.split(',')[0]?.trim();

function isSameOrigin(request: Request): boolean {
  const { headers, url } = request;
  // The browser's own word holds whatever a proxy rewrites, but it is not given over plain HTTP.
  const site = headers.get('Sec-Fetch-Site');
  if (site) return site === 'same-origin';
  const origin = headers.get('Origin');
  // Browsers name the origin of every POST, so this is a program, with no one else's cookies.
  if (origin === null) return true;
  const page = parse(origin);
  if (!page || (page.protocol !== 'https:' && forwarded(request, 'Proto') === 'https')) return false;
  return [forwarded(request, 'Host'), headers.get('Host'), new URL(url).host].includes(page.host);
}

/** Gives the function that refuses other sites' pages, and adds CORS headers for the listed ones. */
export function createOriginCheck(origins: readonly string[] = []) {
  const listed = origins.map((given) => {
    const origin = parse(given)?.origin;
    if (origin && origin !== 'null' && !origin.includes('*')) return origin;
    throw new Error(
      `Turnwise: "${given}" in \`origins\` is not an origin. Write each as https://shop.example.`,
    );
  });

  return (request: Request, headers: Headers): void => {
    const origin = request.headers.get('Origin') ?? '';
    if (!listed.includes(origin)) {
      if (isSameOrigin(request)) return;
      throw new Stop(403, 'This site may not call the chat handler. Add it to `origins`.');
    }
    headers.set('Access-Control-Allow-Origin', origin);
    headers.set('Access-Control-Allow-Credentials', 'true');
    headers.set('Access-Control-Expose-Headers', 'Retry-After');
    if (request.method !== 'OPTIONS') return;
    headers.set('Access-Control-Allow-Methods', 'POST');
    headers.set('Access-Control-Allow-Headers', request.headers.get('Access-Control-Request-Headers') ?? '');
    headers.set('Access-Control-Max-Age', '7200');
  };
}
