import { Locale } from './turnwise.js';
declare const zh: Locale;
export { zh };
