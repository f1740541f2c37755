import { Locale } from './turnwise.js';
declare const pt: Locale;
export { pt };
