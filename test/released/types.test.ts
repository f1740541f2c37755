import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkDeclarations } from '../../scripts/released/declarations.js';

const given = (type) => `(options: ${type}) => void`;
const received = (type) => `() => Promise<readonly (${type})[]>`;

/** Each row has the type of an export in a release, its type now, and the end of the expected complaint. */
const CHANGES = [
  ['an option is added', given('{ a: 1 }'), given('{ a: 1; b?: 1 }')],
  ['an option becomes optional', given('{ a: 1 }'), given('{ a?: 1 }')],
  ['an option takes more', given('{ a: 1 }'), given('{ a: 1 | 2 }')],
  ['a parameter is added', '(a: 1) => void', '(a: 1, b?: 1) => void'],
  ['a callback is told more', given('(a: 1) => void'), given('(a: 1, b: 1) => void')],
  ['a result gains a field', received('{ a: 1 }'), received('{ a: 1; b: 1 }')],
  ['a required option is added', given('{ a: 1 }'), given('{ a: 1; b: 1 }'), '.b is new and required.'],
  ['an option becomes required', given('{ c?: 1 }'), given('{ c: 1 }'), '.c is now required.'],
  ['an optional option goes', given('{ a: 1; d?: 1 }'), given('{ a: 1 }'), '.d is gone.'],
  ['an option takes less', given('{ e: 1 | 2 }'), given('{ e: 1 }'), '.e no longer includes 2.'],
  ['a required parameter is added', '(a: 1) => void', '(a: 1, b: 1) => void', ' needs more arguments.'],
  ['a result widens', received('{ f: 1 | 2 }'), received('{ f: 1 | 2 | 3 }'), '.f is widened by 3.'],
  ['a result narrows', received('{ g: 1 | 2 }'), received('{ g: 1 }'), '.g no longer includes 2.'],
  ['a result becomes optional', received('{ h: 1 }'), received('{ h?: 1 }'), '.h is now optional.'],
  ['a result loses an optional field', received('{ a: 1; i?: 1 }'), received('{ a: 1 }'), '.i is gone.'],
  ['a result becomes any', received('{ j: 1 }'), received('{ j: any }'), '.j was 1, is now any.'],
  ['a result becomes read-only', '() => 1[]', '() => readonly 1[]', ' was 1[], is now readonly 1[].'],
  [
    "a host's method gets more",
    given('{ m(k: 1): void }'),
    given('{ m(k: 1 | 2): void }'),
    '(k) is widened by 2.',
  ],
];

const folder = mkdtempSync(join(tmpdir(), 'turnwise-types-'));
function declare(name, column) {
  const path = join(folder, `${name}.d.ts`);
  writeFileSync(
    path,
    CHANGES.map((row, index) => `export declare const row${index}_: ${row[column]};`).join('\n'),
  );
  return path;
}
const problems = checkDeclarations([{ old: declare('old', 1), now: declare('now', 2) }]);
rmSync(folder, { recursive: true });

test.each(CHANGES.map(([name, , , complaint], index) => ({ name, complaint, index })))(
  'the check of types is right when $name',
  ({ complaint, index }) => {
    const found = problems.filter((problem) => problem.startsWith(`row${index}_`));
    expect(found).toEqual(complaint ? [expect.stringContaining(complaint)] : []);
  },
);
