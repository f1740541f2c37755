// Bundles server.ts, with the React under test, into the folder given as the argument.
import { build } from 'vite';
import { alias, root } from '../../scripts/entries.js';
import { react18 } from './react-18/alias.js';

await build({
  root,
  configFile: false,
  logLevel: 'error',
  resolve: { alias: [...alias, ...(process.env.REACT_MAJOR === '18' ? react18 : [])] },
  ssr: { noExternal: true },
  build: {
    ssr: 'test/rendering/server.ts',
    outDir: process.argv[2],
    rolldownOptions: { output: { entryFileNames: '[name].mjs', chunkFileNames: '[hash].mjs' } },
  },
});
