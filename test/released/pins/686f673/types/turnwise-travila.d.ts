import { Backend } from './turnwise.js';
import { TravilaOptions } from './shared-options.js';
export { TravilaAssumptions } from './shared-assumptions.js';
import './shared-http.js';
declare function travila(options?: TravilaOptions): Backend;
export { TravilaOptions, travila };
