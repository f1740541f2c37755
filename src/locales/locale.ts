import type { strings } from './en.ts';

/** A table with every key that English has. */
export type Strings = Record<keyof typeof strings, string>;

export interface Locale {
  /** A BCP 47 tag, for the `lang` attribute and for numbers. */
  lang: string;
  dir: 'ltr' | 'rtl';
  strings: Strings;
}
