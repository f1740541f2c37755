import { Locale } from './turnwise.js';
declare const ja: Locale;
export { ja };
