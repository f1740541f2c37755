import type { Backend } from '../core/backend.ts';

export const LOCALES = ['en', 'de', 'es', 'fr', 'pt', 'ja', 'zh', 'ar'] as const;

/** Gives the value, or throws what was expected. */
type Parser<T> = (text: string) => T;

function expect<T>(ok: unknown, value: T, expected: string): T {
  if (!ok) throw new Error(expected);
  return value;
}

const text = (given: string) => given;
const flag = (given: string) => given !== 'false';
const oneOf =
  <T extends string>(...values: T[]): Parser<T> =>
  (given) =>
    expect(values.includes(given as T), given as T, values.join(', '));
const css = (property: string, expected: string) => (given: string) =>
  expect(CSS.supports(property, given), given, expected);
const length = (given: string) => css('width', 'a length')(/^[\d.]+$/.test(given) ? `${given}px` : given);
const address = (given: string) =>
  expect(
    /^(https?:\/\/[^\s/]|\.*\/)\S*$/.test(given),
    given.replace(/\/+$/, ''),
    'an address, such as /api/chat',
  );

function list(given: string): string[] {
  if (!given.startsWith('[')) return given.split(/\s*[|\n]\s*/).filter(Boolean);
  const isList = /^\[\s*("([^"\\]|\\.)*"\s*(,\s*(?=")|(?=]$)))*]$/.test(given);
  return JSON.parse(expect(isList, given, 'texts between | signs, or a JSON array of them')) as string[];
}

const PARSERS = {
  'base-url': address,
  backend: oneOf('travila', 'langgraph'),
  'assistant-id': text,
  'api-key': (given: string) =>
    expect(
      !/\bsk_/.test(given),
      given,
      'a publishable pk_ key. Keep sk_ keys on your server, and replace this one',
    ),
  credentials: oneOf('same-origin', 'include'),
  'send-mode': oneOf('async', 'sync'),
  'conversation-key': text,
  'user-id': text,
  mode: oneOf('floating', 'panel', 'inline'),
  title: text,
  greeting: text,
  suggestions: list,
  theme: oneOf('light', 'dark', 'auto'),
  accent: css('color', 'a CSS colour'),
  locale: (given: string) => oneOf(...LOCALES)(given.toLowerCase().split(/[-_]/)[0]!),
  position: oneOf('left', 'right'),
  'offset-x': length,
  'offset-y': length,
  layer: css('z-index', 'a whole number'),
  storage: oneOf('local', 'tab', 'memory'),
  'patience-ms': (given: string) => expect(+given > 0, +given, 'a number of milliseconds'),
  policy: oneOf('reject', 'interrupt', 'queue', 'ignore'),
  'send-while-busy': flag,
  'conversation-list': flag,
};

export const ATTRIBUTES = Object.keys(PARSERS) as (keyof typeof PARSERS)[];

export type Settings = { [Name in keyof typeof PARSERS]?: ReturnType<(typeof PARSERS)[Name]> };

/** A wrong attribute is left out and named in `problems`. Without a usable backend, there is no `backendId`. */
export function readSettings(element: Element, backend: Backend | undefined) {
  const found: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const name of ATTRIBUTES) {
    const given = element.getAttribute(name)?.trim();
    if (given === undefined || (given === '' && PARSERS[name] !== flag)) continue;
    try {
      found[name] = PARSERS[name](given);
    } catch (error) {
      found[name] = undefined;
      // A secret key may have been pasted into any attribute.
      const shown = given.includes('sk_') ? name : `${name}="${given}"`;
      problems.push(`${shown} is wrong. Expected ${(error as Error).message}.`);
    }
  }
  const settings = found as Settings;
  // A typing slip must not store what a visitor has refused.
  if ('storage' in settings) settings.storage ??= 'memory';
  const url = settings['base-url'];
  if (!backend && !('base-url' in settings))
    problems.push('base-url is missing. Set it to your server, such as /api/chat.');
  const kind = settings.backend ?? 'travila';
  const lacksAssistant = kind === 'langgraph' && !settings['assistant-id'];
  if (!backend && lacksAssistant) problems.push("assistant-id is missing. Set it to your graph's name.");
  const usable =
    url !== undefined &&
    !lacksAssistant &&
    (['backend', 'api-key'] as const).every((name) => !(name in settings) || settings[name]);
  return { settings, problems, backendId: backend?.id ?? (usable ? `${kind}:${url}` : undefined) };
}
