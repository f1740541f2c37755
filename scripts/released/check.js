// Fails if `dist` lacks a name of a pinned release, or has types that would break a host. See docs/compatibility.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../entries.js';
import { fail } from '../run.js';
import { openPackage } from './built-package.js';
import { checkDeclarations, checkHostProgram, pinnedNameOf } from './declarations.js';
import { missingNames, readNames } from './names.js';

const pins = join(root, 'test/released/pins');
const kit = openPackage(root);
const today = await readNames(kit);

const problems = checkHostProgram(join(root, 'test/released/host.tsx'), kit);
for (const release of readdirSync(pins)) {
  const names = JSON.parse(readFileSync(join(pins, release, 'names.json'), 'utf8'));
  const files = kit.modules
    .filter(({ name }) => names['entry point'].includes(name))
    .map(({ name, types }) => ({
      old: join(pins, release, 'types', `${pinnedNameOf(name)}.d.ts`),
      now: types,
    }));
  const found = [...missingNames(names, today), ...checkDeclarations(files)];
  problems.push(...found.map((problem) => `Since ${release}: ${problem}`));
}

if (problems.length > 0)
  fail(`${problems.join('\n')}\n\nHosts may see only additions: see docs/compatibility.md.`);
console.log('All released names and types hold.');
