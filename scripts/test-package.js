// Checks `dist` as a consumer gets it. A package can import itself by name, through `exports`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { build } from 'vite';
import { entries, root } from './entries.js';
import { fail, run } from './run.js';

// Both tools pack the package, which would build it again.
const built = { TURNWISE_SKIP_PREPARE: '1' };
const ATTW = 'attw --pack . --profile esm-only --exclude-entrypoints styles.css --format ascii';
for (const command of ['publint --strict', ATTW]) {
  if (!run(`npx --no -- ${command}`, built)) fail(`\`${command}\` failed: see its output above.`);
}

const modules = entries.filter(({ source }) => source.endsWith('.ts'));
for (const { name } of modules) await import(name);
console.log(`All ${modules.length} entries load without a DOM.`);

/** What a host's production build keeps of a module that only imports `name`. */
async function keptOf(name) {
  const input = join(root, 'host.js');
  const host = {
    name: 'host',
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? `import '${name}';` : null),
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [host],
    build: { write: false, rolldownOptions: { input } },
  });
  return output.find(({ isEntry }) => isEntry).code;
}

const DEFINES = /customElements\.define\(.turnwise-chat/;
assert.ok(
  DEFINES.test(await keptOf('turnwise/widget')),
  'Tree shaking drops the element. List dist/widget/index.js under `sideEffects` in package.json.',
);
console.log('The element survives tree shaking.');
