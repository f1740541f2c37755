import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { root } from './entries.js';

/** Runs a fixed command line, by default in the package's folder. The shell is what finds `npm.cmd` on Windows. */
export function run(command, env = {}, folder = '.') {
  const options = {
    cwd: resolve(root, folder),
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  };
  return spawnSync(command, options).status === 0;
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
