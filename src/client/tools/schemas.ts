import type { StandardSchemaV1 } from '@standard-schema/spec';
import { toDeclarations } from '../../core/declare-tools.ts';
import type { Tool } from './tool.ts';

const standardOf = ({ parameters }: Tool) =>
  parameters['~standard' as keyof typeof parameters] as StandardSchemaV1.Props | undefined;

export const declareTools = (tools: Record<string, Tool>) =>
  toDeclarations(tools, async (schema) => (await import('./zod-mini.ts')).convert(schema));

/** Gives the parsed arguments, or throws words that let the agent mend them. */
export async function checkArguments(tool: Tool, given: unknown): Promise<unknown> {
  const standard = standardOf(tool);
  let problems: string[];
  if (standard) {
    const result = await standard.validate(given);
    if (!result.issues) return result.value;
    problems = result.issues.map(({ path = [], message }) => {
      const place = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
      return place ? `${place}: ${message}` : message;
    });
  } else {
    const { Validator } = await import('@cfworker/json-schema');
    const { valid, errors } = new Validator(structuredClone(tool.parameters), '2020-12').validate(given);
    if (valid) return given;
    problems = errors.map(({ error }) => error);
  }
  throw new Error(`Invalid arguments. ${problems.join('; ')}`);
}
