// Pins a release: node scripts/released/pin.js <name> <folder of its built checkout>
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root } from '../entries.js';
import { fail } from '../run.js';
import { openPackage } from './built-package.js';
import { captureRecords } from './capture-records.js';
import { bundleDeclarations } from './declarations.js';
import { readNames } from './names.js';

const [release, folder] = process.argv.slice(2);
if (!release || !folder || !existsSync(join(folder, 'dist')))
  fail('Usage: node scripts/released/pin.js <name> <folder>. Run `npm run build` in that folder first.');
const pin = join(root, 'test/released/pins', release);
if (existsSync(pin)) fail(`${release} is already pinned, and a pin never changes.`);

const kit = openPackage(resolve(folder));
const files = { 'names.json': JSON.stringify(await readNames(kit)) };
for (const [name, code] of Object.entries(await bundleDeclarations(kit))) files[`types/${name}`] = code;
files['records.json'] = JSON.stringify(await captureRecords(kit));

for (const [name, text] of Object.entries(files)) {
  const filepath = join(pin, name);
  mkdirSync(dirname(filepath), { recursive: true });
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}
console.log(`Pinned ${release} in ${pin}.`);
// The simulated tabs were left as a crash leaves them, with timers running.
process.exit(0);
