import { Locale } from './turnwise.js';
declare const es: Locale;
export { es };
