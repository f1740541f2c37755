// Each parser turns an attribute's text into its value, or throws an error whose message says what was expected.
import { normalizeBaseUrl } from '../backends/base-url.ts';

type Parser<T> = (text: string) => T;

export const anyText: Parser<string> = (text) => text;

export const flag: Parser<boolean> = (text) => text !== 'false';

export function oneOf<T extends string>(...values: T[]): Parser<T> {
  return (text) => {
    if (!values.includes(text as T)) throw new Error(values.join(', '));
    return text as T;
  };
}

/** Any text that is valid for a CSS property. */
export function cssValue(property: string, expected: string): Parser<string> {
  return (text) => {
    if (!CSS.supports(property, text)) throw new Error(expected);
    return text;
  };
}

/** A bare number means pixels. */
export function cssLength(text: string): string {
  const withUnit = /^[\d.]+$/.test(text) ? `${text}px` : text;
  return cssValue('width', 'a length')(withUnit);
}

export function milliseconds(text: string): number {
  const value = Number(text);
  if (Number.isNaN(value) || value <= 0) throw new Error('a number of milliseconds');
  return value;
}

/** An http(s) address, or a path that starts with `/`, `./` or `../`. Trailing slashes are dropped. */
export function baseUrl(text: string): string {
  if (!/^(https?:\/\/[^\s/]|\.*\/)\S*$/.test(text)) throw new Error('an address, such as /api/chat');
  return normalizeBaseUrl(text);
}

export function publishableKey(text: string): string {
  if (/\bsk_/.test(text))
    throw new Error('a publishable pk_ key. Keep sk_ keys on your server, and replace this one');
  return text;
}

/** Only the language counts, so `pt-BR` and `pt_PT` are both `pt`. */
export function language(text: string) {
  const [code = ''] = text.toLowerCase().split(/[-_]/);
  return oneOf('en', 'de', 'es', 'fr', 'pt', 'ja', 'zh', 'ar')(code);
}

/** Texts separated by bars or line breaks, or a JSON array of strings. */
export function textList(text: string): string[] {
  if (!text.startsWith('[')) return text.split(/\s*[|\n]\s*/).filter(Boolean);
  try {
    const items = JSON.parse(text) as unknown[];
    if (items.every((item) => typeof item === 'string')) return items;
  } catch {
    // Reported below, like any other wrong value.
  }
  throw new Error('texts between | signs, or a JSON array of them');
}
