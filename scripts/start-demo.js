// What the two start commands share.
import { join } from 'node:path';
import { createServer } from 'vite';
import { alias, root } from './entries.js';
import { fail } from './run.js';

const port = Number(process.env.PORT || 5173);
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  fail(`PORT must be a whole number from 0 to 65535, not "${process.env.PORT}".`);
}

// This Vite only loads TypeScript and listens on nothing. It stays open for the demo's later imports.
const loader = await createServer({
  root,
  configFile: false,
  appType: 'custom',
  cacheDir: 'node_modules/.vite-loader',
  resolve: { alias },
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, hmr: false, ws: false, watch: null },
});

/** Imports a TypeScript file of the demo. */
export const load = (file) => loader.environments.ssr.runner.import(join(root, file));

/** Calls `start` with the port, and explains a port that is taken. `command` is what the person typed. */
export async function onPort(command, start) {
  try {
    return await start(port);
  } catch (error) {
    if (error.code !== 'EADDRINUSE' && !/already in use/.test(error.message)) throw error;
    fail(`Port ${port} is taken. Stop what is using it, or choose another: PORT=${port + 1} ${command}`);
  }
}
