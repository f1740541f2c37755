/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [{ name: 'no-import-cycle', severity: 'error', from: {}, to: { circular: true } }],
  options: {
    // Counts type imports, which the compiler would erase.
    tsPreCompilationDeps: true,
    exclude: 'node_modules',
  },
};
