// Stands in for the page's address, which a server does not have.
const BASE = 'https://relative.invalid';

const SAFE_PROTOCOL = /^(https?|mailto|tel|sms|ircs?|xmpp):$/;

/** Parses as a browser does, so that tabs, capitals and backslashes cannot disguise a scheme or a host. */
export function parseUrl(address: string, base?: string): URL | undefined {
  try {
    return new URL(address, base);
  } catch {
    return undefined;
  }
}

/** The address, if it is relative or uses http, https, mailto, tel, sms, irc or xmpp. */
export function safeLink(href: string): string | undefined {
  const protocol = parseUrl(href, BASE)?.protocol ?? '';
  return SAFE_PROTOCOL.test(protocol) ? href : undefined;
}

/** Whether the address names a web host. */
export function isExternal(href: string): boolean {
  const url = parseUrl(href) ?? parseUrl(href, BASE);
  return !!url?.protocol.startsWith('http') && url.origin !== BASE;
}

/** Whether the address holds the image itself, so that showing it makes no request. */
export const isLocalImage = (src: string) => /^(data:image\/|blob:)/i.test(src);
