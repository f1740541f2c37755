import { toDeclarations } from '../../core/tools/declare-tools.ts';
import { load } from '../load.ts';
import type { Tool } from './tool.ts';

async function convertZodMini(schema: object) {
  const { convert } = await load(import('./zod-mini.ts'));
  return convert(schema);
}

/** What the agent is told of each tool. */
export const declareTools = (tools: Record<string, Tool>) => toDeclarations(tools, convertZodMini);
