import { Locale } from './turnwise.js';
declare const de: Locale;
export { de };
