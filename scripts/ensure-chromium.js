import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from './chromium.js';
import { fail, run } from './run.js';

const chosen = process.env.CHROMIUM_PATH;
if (chosen && !existsSync(chosen)) fail(`CHROMIUM_PATH is ${chosen}, but there is no such file.`);

if (!findChromium()) {
  console.log('Installing Chromium for the browser tests…');
  const isRoot = process.getuid?.() === 0;
  // Ubuntu's package is only a launcher for a snap, which does not run in a container.
  const hasPackage =
    existsSync('/etc/debian_version') && !/ubuntu/i.test(readFileSync('/etc/os-release', 'utf8'));
  if (isRoot && hasPackage) {
    run('apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation', {
      DEBIAN_FRONTEND: 'noninteractive',
    });
  } else {
    run(`npx --no -- playwright install chromium --no-shell${isRoot ? ' --with-deps' : ''}`);
  }
}

if (!findChromium()) {
  fail(`The browser tests need Chromium, and it could not be installed. Do one of these:
  sudo apt-get install chromium
  npx playwright install --with-deps chromium
  set CHROMIUM_PATH to the executable of a Chrome or Chromium that you have`);
}
