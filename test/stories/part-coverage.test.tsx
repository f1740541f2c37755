import * as turnwise from 'turnwise';
import { expect, test } from 'vitest';

const metas = import.meta.glob('../../stories/**/*.stories.tsx', { eager: true, import: 'default' });

test('every public component that draws something has stories, and so a table of its props', () => {
  const documented = Object.values(metas).map((meta) => meta.component);
  const missing = Object.entries(turnwise)
    .filter(([name, value]) => /^[A-Z][a-z]/.test(name) && !documented.includes(value))
    .map(([name]) => name);
  expect(missing.sort()).toEqual(['BackendError', 'ChatProvider']);
});
