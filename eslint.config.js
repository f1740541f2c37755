import js from '@eslint/js';
import jsxA11y from 'eslint-plugin-jsx-a11y';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importDirection } from './scripts/eslint-layers.js';

const WIRE = '/\\b(AGENT_STATUS|INTERRUPT_POLICY|ROLE|CONTENT_PART_TYPE)_/';

// Whatever a host adds to the language is I/O or a clock, but for these few pure helpers.
const PURE = ['URL', 'URLSearchParams', 'TextEncoder', 'TextDecoder', 'structuredClone'];
const HOST = Object.keys({ ...globals.browser, ...globals.node });
const IMPURE = [...new Set([...HOST, 'Date', 'Temporal', 'globalThis'])].filter(
  (name) => !PURE.includes(name),
);

export default defineConfig(
  globalIgnores(['**/dist', 'storybook-static', 'test-results', 'playwright-report', 'test/released/pins']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.tsx'], extends: [jsxA11y.flatConfigs.recommended] },
  {
    files: ['**/*.{ts,tsx}'],
    // Playwright's fixtures call a function named `use`, which is not React's.
    ignores: ['test/e2e/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: './tsconfig.build.json', tsconfigRootDir: import.meta.dirname },
    },
    plugins: { turnwise: { rules: { 'import-direction': importDirection } } },
    rules: { 'turnwise/import-direction': 'error' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/{backends,server,testing}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `Literal[value=${WIRE}], TemplateElement[value.raw=${WIRE}], JSXText[value=${WIRE}], Identifier[name=${WIRE}]`,
          message: 'Wire spellings stay in backends, server and testing. Use the core type.',
        },
      ],
    },
  },
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...IMPURE.map((name) => ({ name, message: 'core has no I/O and no clock: take it as an argument.' })),
      ],
    },
  },
);
