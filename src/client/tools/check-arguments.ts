import type { StandardSchemaV1 } from '@standard-schema/spec';
import { load } from '../load.ts';
import type { Tool } from './tool.ts';

/** The agent gets this message as the tool's result, so that it can mend its arguments. */
const invalid = (problems: string[]) => new Error(`Invalid arguments. ${problems.join('; ')}`);

function describeIssue({ path = [], message }: StandardSchemaV1.Issue): string {
  const field = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
  return field ? `${field}: ${message}` : message;
}

/** Gives the parsed arguments, or throws. */
export async function checkArguments({ parameters }: Tool, given: unknown): Promise<unknown> {
  const standard = (parameters as Partial<StandardSchemaV1>)['~standard'];
  if (standard) {
    const result = await standard.validate(given);
    if (result.issues) throw invalid(result.issues.map(describeIssue));
    return result.value;
  }
  // Only a plain JSON Schema needs the validator, so it is loaded on demand.
  const { Validator } = await load(import('@cfworker/json-schema'));
  const { valid, errors } = new Validator(structuredClone(parameters), '2020-12').validate(given);
  if (!valid) throw invalid(errors.map(({ error }) => error));
  return given;
}
