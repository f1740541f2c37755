import type { ToolDeclaration } from '../backend.ts';
import { BackendError, isBackendError, messageOf } from '../failure.ts';

interface Declarable {
  description: string;
  parameters: object;
  jsonSchema?: object;
}

/** A Standard Schema, which may also be a Standard JSON Schema. */
interface Standard {
  '~standard'?: { jsonSchema?: { input: (options: { target: string }) => object } };
}

/** `zod/mini` leaves the converter out of its schemas. */
type ConvertZodMini = (schema: object) => Promise<object>;

async function toJsonSchema(parameters: object, convertZodMini: ConvertZodMini) {
  const standard = (parameters as Standard)['~standard'];
  if (!standard) return parameters;
  if (standard.jsonSchema) return standard.jsonSchema.input({ target: 'draft-2020-12' });
  if ('_zod' in parameters) return convertZodMini(parameters);
  throw new Error('its schema cannot convert itself');
}

/** What the agent is told of each tool. */
export function toDeclarations(
  tools: Record<string, Declarable>,
  convertZodMini: ConvertZodMini,
): Promise<ToolDeclaration[]> {
  return Promise.all(
    Object.entries(tools).map(async ([name, tool]) => {
      try {
        const schema = tool.jsonSchema ?? (await toJsonSchema(tool.parameters, convertZodMini));
        return { name, description: tool.description, parameters: { ...schema, $schema: undefined } };
      } catch (error) {
        // The converter could not be loaded, which is no fault of the tool's.
        if (isBackendError(error)) throw error;
        const problem = `The tool "${name}" has no JSON Schema: ${messageOf(error)}. Give it a \`jsonSchema\`.`;
        throw new BackendError('misconfigured', problem);
      }
    }),
  );
}
