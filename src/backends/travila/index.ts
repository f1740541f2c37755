export { travila } from './travila.ts';
export type { TravilaAssumptions } from './assumptions.ts';
export type { TravilaOptions } from './options.ts';
