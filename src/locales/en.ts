import { englishStrings } from './english-strings.ts';
import type { Locale, Strings } from './locale.ts';

/** Every string that the kit shows, in English. */
export const strings: Strings = englishStrings;

/** English, the default. */
export const en: Locale = { lang: 'en', dir: 'ltr', strings };
