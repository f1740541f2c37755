// Runs before anything is installed, perhaps on an old Node: built-in modules and plain syntax only.
import { install } from './install.js';
import { fail } from './run.js';

const [major, minor] = process.versions.node.split('.').map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  fail(
    `Turnwise's tools need Node 20.19+ or 22.12+, and this is ${process.version}. See https://nodejs.org.`,
  );
}

install('.', 'dependencies');
