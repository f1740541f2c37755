// Runs before anything is installed, perhaps on an old Node: built-in modules and plain syntax only.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './entries.js';
import { fail, run } from './run.js';

const [major, minor] = process.versions.node.split('.').map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  fail(
    `Turnwise's tools need Node 20.19+ or 22.12+, and this is ${process.version}. See https://nodejs.org.`,
  );
}

const modified = (file) => (existsSync(join(root, file)) ? statSync(join(root, file)).mtimeMs : 0);

// npm writes its own record last, so an install that was interrupted counts as missing.
if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.log('Installing dependencies…');
  if (!run('npm ci --include=dev', { TURNWISE_SKIP_PREPARE: '1' }))
    fail('`npm ci` failed: see its output above.');
}
