import type { optionalStrings, requiredStrings } from './english-strings.ts';

/** A locale's strings, by key. An optional one that is left out is shown in English. */
export type Strings = Record<keyof typeof requiredStrings, string> &
  Partial<Record<keyof typeof optionalStrings, string>>;

/** A table with the optional strings too, as each bundled locale has. */
export type AllStrings = Required<Strings>;

export interface Locale {
  /** A BCP 47 tag, for the `lang` attribute and for numbers. */
  lang: string;
  dir: 'ltr' | 'rtl';
  strings: Strings;
}
