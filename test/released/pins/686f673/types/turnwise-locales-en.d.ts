export { en, strings } from './shared-locale.js';
