import { createContext, useContext, useMemo } from 'react';
import { en } from '../../locales/en.ts';
import { englishStrings } from '../../locales/english-strings.ts';
import type { Locale, Strings } from '../../locales/locale.ts';
import { useShallowStable } from '../../ui/use-shallow-stable.ts';

export const LocaleContext = createContext<Locale>(en);

/** Gives a string of the chat's locale, with its `{name}` placeholders filled in. */
export type Words = (key: keyof Strings, values?: Record<string, string | number>) => string;

export function wordsOf({ lang, strings }: Locale): Words {
  return (key, values = {}) => {
    const template = strings[key] ?? englishStrings[key];
    return template.replace(
      /\{(\w+)\}/g,
      (placeholder, name: string) => values[name]?.toLocaleString(lang) ?? placeholder,
    );
  };
}

/** The locale with the host's `strings` applied. It keeps its identity until its content changes. */
export function useLocale({ lang, dir, strings }: Locale, overrides: Partial<Strings> = {}): Locale {
  const defined = Object.entries(overrides).filter(([, text]) => text !== undefined);
  const merged = useShallowStable({ ...strings, ...Object.fromEntries(defined) });
  return useShallowStable({ lang, dir, strings: merged });
}

/** The chat's strings, for a part of the host's own. */
export function useWords(): Words {
  const locale = useContext(LocaleContext);
  return useMemo(() => wordsOf(locale), [locale]);
}
