import { Locale } from './turnwise.js';
declare const fr: Locale;
export { fr };
