import { Locale } from './turnwise.js';
declare const ar: Locale;
export { ar };
