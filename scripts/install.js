import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './entries.js';
import { fail, run } from './run.js';

const modified = (file) => (existsSync(file) ? statSync(file).mtimeMs : 0);

/** Installs what the lock file in `folder` lists, unless that is done. */
export function install(folder, name) {
  const path = join(root, folder);
  // npm writes its own record last, so an install that was interrupted counts as missing.
  if (modified(join(path, 'node_modules/.package-lock.json')) >= modified(join(path, 'package-lock.json')))
    return;
  console.log(`Installing ${name}…`);
  if (!run('npm ci --include=dev', { TURNWISE_SKIP_PREPARE: '1' }, folder))
    fail('`npm ci` failed: see its output above.');
}
