// Each function gives the files of a production build, in one shape.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as esbuild from 'esbuild';
import * as vite from 'vite';

/**
 * @typedef {object} BuiltFile
 * @property {string} name
 * @property {string | Uint8Array} content
 * @property {string[]} imports The files that it loads at once.
 * @property {[path: string, bytes: number][]} modules What it is made of.
 */

const staticImports = (imports) =>
  imports
    .filter(({ kind, external }) => kind === 'import-statement' && !external)
    .map(({ path }) => basename(path));

/** @returns {Promise<BuiltFile[]>} The sizes of its modules are from before minifying. */
export async function withVite(app) {
  const { output } = await vite.build({
    root: app,
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      assetsDir: '',
      rolldownOptions: {
        input: join(app, 'app.js'),
        // The heavier case: code shared with on-demand chunks gets files of its own, which compress less well.
        preserveEntrySignatures: 'strict',
        external: [/^react(-dom)?($|\/)/],
        output: { entryFileNames: 'app.js' },
      },
    },
  });
  return output.map(({ fileName, code, source, imports = [], modules = {} }) => ({
    name: fileName,
    content: code ?? source,
    imports,
    modules: Object.entries(modules).map(([path, { renderedLength }]) => [path, renderedLength]),
  }));
}

/** @returns {Promise<BuiltFile[]>} */
export async function withEsbuild(app) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: app,
    entryPoints: ['app.js'],
    outdir: 'out',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    external: ['react', 'react-dom'],
    write: false,
    metafile: true,
  });
  return outputFiles.map(({ path, contents }) => {
    const name = basename(path);
    const { imports, inputs } = metafile.outputs[`out/${name}`];
    const modules = Object.entries(inputs).map(([input, { bytesInOutput }]) => [input, bytesInOutput]);
    return { name, content: contents, imports: staticImports(imports), modules };
  });
}

/** @returns {Promise<BuiltFile[]>} The script tag's files as they were packed. esbuild only finds their imports. */
export async function scriptTag(app) {
  const folder = join(app, 'node_modules/turnwise/dist/widget');
  const { metafile } = await esbuild.build({
    absWorkingDir: folder,
    entryPoints: ['turnwise.js'],
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  return Object.entries(metafile.inputs).map(([path, { imports }]) => ({
    name: basename(path),
    content: readFileSync(join(folder, path)),
    imports: staticImports(imports),
    modules: [],
  }));
}
