import { join } from 'node:path';
import { root } from '../../../scripts/entries.js';

/** For Vite's `resolve.alias`: React and React DOM lead to the copies in this folder. */
export const react18 = [
  { find: /^(react|react-dom)(?=$|\/)/, replacement: join(root, 'test/rendering/react-18/node_modules/$1') },
];
