import { createContext, useContext, useMemo } from 'react';
import { en } from '../../locales/en.ts';
import type { Locale, Strings } from '../../locales/locale.ts';
import { useSame } from './view-options.ts';

export const LocaleContext = createContext<Locale>(en);

/** Gives a string of the chat's locale, with its `{name}` places filled in. */
export type Words = (key: keyof Strings, values?: Record<string, string | number>) => string;

export function wordsOf({ lang, strings }: Locale): Words {
  return (key, values = {}) =>
    strings[key].replace(/\{(\w+)\}/g, (place, name: string) => values[name]?.toLocaleString(lang) ?? place);
}

/** A locale with the host's own strings in it. */
export function useLocale({ lang, dir, strings }: Locale, own: Partial<Strings> = {}): Locale {
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return useSame({ lang, dir, strings: useSame({ ...strings, ...Object.fromEntries(given) }) });
}

/** The chat's strings, for a part of the host's own. */
export function useWords(): Words {
  const locale = useContext(LocaleContext);
  return useMemo(() => wordsOf(locale), [locale]);
}
