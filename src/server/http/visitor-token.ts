// A visitor's cookie holds `<id>.<expiry in Unix seconds>.<HMAC of both>`.
import { setUpFault } from './answer.ts';
import { fromHex, toHex, utf8 } from './encoding.ts';

const TOKEN = /^([\da-f-]{36})\.(\d{1,15})\.([\da-f]{64})$/;
const MIN_SECRET_LENGTH = 32;

/** The label keeps these signatures apart from anything else that the same secret signs. */
const signedBytes = (id: string, expiry: string | number) => utf8(`turnwise-visitor.${id}.${expiry}`);

export function importSigningKey(secret: string | undefined): Promise<CryptoKey> {
  if (!secret || secret.length < MIN_SECRET_LENGTH)
    throw setUpFault('anonymousVisitors needs a `secret` of 32 or more characters: `openssl rand -hex 32`.');
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  return crypto.subtle.importKey('raw', utf8(secret), algorithm, false, ['sign', 'verify']);
}

export async function signToken(key: CryptoKey, id: string, maxAgeSeconds: number): Promise<string> {
  const expiry = Math.floor(Date.now() / 1000) + maxAgeSeconds;
  const signature = await crypto.subtle.sign('HMAC', key, signedBytes(id, expiry));
  return `${id}.${expiry}.${toHex(signature)}`;
}

/** Returns the visitor's id, if the token is genuine and has not expired. */
export async function verifyToken(key: CryptoKey, token = ''): Promise<string | undefined> {
  const [, id, expiry, signature] = TOKEN.exec(token) ?? [];
  if (!id || !expiry || !signature || Number(expiry) * 1000 <= Date.now()) return undefined;
  const isGenuine = await crypto.subtle.verify('HMAC', key, fromHex(signature), signedBytes(id, expiry));
  return isGenuine ? id : undefined;
}
