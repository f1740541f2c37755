import { MarkdownMath } from './shared-options2.js';
import 'react';
declare const math: MarkdownMath;
export { math };
