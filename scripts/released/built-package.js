import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** A built copy of the package: this checkout, or that of a release. */
export function openPackage(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const entries = Object.entries(manifest.exports).map(([subpath, target]) => ({
    name: manifest.name + subpath.slice(1),
    code: target.default && join(folder, target.default),
    types: target.types && join(folder, target.types),
  }));
  const modules = entries.filter(({ code }) => code);
  const load = (name) => import(pathToFileURL(modules.find((entry) => entry.name === name).code).href);
  return { folder, entries, modules, load };
}
