import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { alias, entries, manifest, root } from './scripts/entries.js';

const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

function expand(source: string): string[] {
  if (!source.endsWith('*.ts')) return [source];
  const folder = dirname(source);
  return readdirSync(folder)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, file));
}

export default defineConfig(({ command }) => ({
  plugins: [react()],
  resolve: { alias },
  build:
    command === 'build'
      ? {
          target: 'es2022',
          minify: false,
          lib: {
            entry: entries
              .filter(({ source }) => source.endsWith('.ts'))
              .flatMap(({ source }) => expand(source)),
            formats: ['es'],
          },
          rolldownOptions: {
            external: (id) =>
              id.startsWith('node:') || packages.some((name) => `${id}/`.startsWith(`${name}/`)),
            output: {
              preserveModules: true,
              preserveModulesRoot: join(root, 'src'),
              entryFileNames: '[name].js',
              // Only the main entry is a client boundary: the others must stay callable on a server.
              banner: ({ fileName }) => (fileName === 'index.js' ? "'use client';" : ''),
            },
          },
        }
      : {},
}));
