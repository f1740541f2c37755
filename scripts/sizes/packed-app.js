import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/**
 * Makes a temporary app with the packed package in its `node_modules`, and gives its folder.
 * The dependencies are linked from the checkout, so that the lock file decides their versions.
 */
export function createPackedApp(checkout) {
  const app = realpathSync(mkdtempSync(join(tmpdir(), 'turnwise-size-')));
  const installed = join(app, 'node_modules/turnwise');
  mkdirSync(installed, { recursive: true });

  // Packing would otherwise build the package again.
  const env = { ...process.env, TURNWISE_SKIP_PREPARE: '1' };
  execSync(`npm pack --pack-destination "${app}"`, { cwd: checkout, env, stdio: 'pipe' });
  const tarball = readdirSync(app).find((name) => name.endsWith('.tgz'));
  execFileSync('tar', ['-xzf', join(app, tarball), '-C', installed, '--strip-components=1']);

  const { dependencies } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    const link = join(app, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(checkout, 'node_modules', name), link, 'junction');
  }
  return app;
}
