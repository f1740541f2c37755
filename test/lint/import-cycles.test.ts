import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/entries.js';

const COMMAND = join(root, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
const CONFIG = join(root, 'scripts/import-cycles.js');

/** Checks a `src` in which `a.tsx` imports a type from `b.ts`, and `b.ts` starts with `line`. */
function check(line) {
  const cwd = mkdtempSync(join(tmpdir(), 'turnwise-cycles-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, 'src'));
  writeFileSync(join(cwd, 'src/a.tsx'), "import type { B } from './b.ts'; export type A = B[];");
  writeFileSync(join(cwd, 'src/b.ts'), `${line} export type B = string;`);
  return spawnSync(process.execPath, [COMMAND, 'src', '--config', CONFIG], { cwd, encoding: 'utf8' });
}

test('imports that run one way pass', () => {
  expect(check('')).toMatchObject({ status: 0, stdout: expect.stringContaining('2 modules') });
});

test.each(["import type { A } from './a.tsx';", "export type C = import('./a.tsx').A;"])(
  'a cycle of types alone fails: %s',
  (line) => {
    expect(check(line)).toMatchObject({ status: 1, stdout: expect.stringContaining('no-import-cycle') });
  },
);
