import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { ToolDeclaration } from '../../core/backend.ts';
import { BackendError, messageOf } from '../../core/failure.ts';
import type { Tool } from './tool.ts';

const standardOf = ({ parameters }: Tool) =>
  parameters['~standard' as keyof typeof parameters] as
    (StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>) | undefined;

async function toJsonSchema(tool: Tool): Promise<Record<string, unknown>> {
  const standard = standardOf(tool);
  if (!standard) return { ...tool.parameters };
  if (standard.jsonSchema) return standard.jsonSchema.input({ target: 'draft-2020-12' });
  if ('_zod' in tool.parameters) return (await import('./zod-mini.ts')).convert(tool.parameters);
  throw new Error('its schema cannot convert itself');
}

export function declareTools(tools: Record<string, Tool>): Promise<ToolDeclaration[]> {
  return Promise.all(
    Object.entries(tools).map(async ([name, tool]) => {
      try {
        const parameters = { ...(tool.jsonSchema ?? (await toJsonSchema(tool))), $schema: undefined };
        return { name, description: tool.description, parameters };
      } catch (error) {
        const problem = `The tool "${name}" has no JSON Schema: ${messageOf(error)}. Give it a \`jsonSchema\`.`;
        throw new BackendError('misconfigured', problem);
      }
    }),
  );
}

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
