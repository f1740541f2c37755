import type { RecordKind } from './records.ts';

/** Rewrites a record's data for the next version. */
export type Migration = (kind: RecordKind, data: unknown) => unknown;

/** The first step takes version 1 to version 2, and so on. Adding a step raises the version. */
export const MIGRATIONS: readonly Migration[] = [];
