import type { OutgoingMessage, ToolDeclaration, ToolResults } from '../../core/backend.ts';
import { partsOf } from '../envelopes.ts';
import type { Assumptions } from './assumptions.ts';
import type { TravilaOptions } from './options.ts';

export const POLICIES = {
  reject: 'INTERRUPT_POLICY_REJECT_NEW',
  interrupt: 'INTERRUPT_POLICY_CANCEL_ONGOING',
  queue: 'INTERRUPT_POLICY_QUEUE',
  ignore: 'INTERRUPT_POLICY_IGNORE',
} as const;

export const FAIL_GENERATION = 'FILE_RESOLUTION_FAILURE_MODE_FAIL_GENERATION';

/** An update replaces the config whole, so it always holds all three. */
export function writeConfig(
  { model, systemPrompt }: Pick<TravilaOptions, 'model' | 'systemPrompt'>,
  tools?: readonly ToolDeclaration[],
) {
  if (!model && !systemPrompt && !tools) return undefined;
  return {
    models: model ? [model] : undefined,
    systemPrompt,
    clientTools: tools?.map(({ name, description, parameters }) => ({
      name,
      serverId: 'client',
      description,
      parametersJsonSchema: parameters,
    })),
  };
}

export function writeMessage(message: OutgoingMessage, assumptions: Assumptions) {
  const content = partsOf(message).map((part) => {
    if (part.kind === 'text') return { type: 'CONTENT_PART_TYPE_TEXT', content: part.text };
    const metadata = { mimeType: part.mimeType, [assumptions.fileNameKey]: part.name };
    return part.kind === 'image'
      ? { type: 'CONTENT_PART_TYPE_IMAGE_BASE64', content: part.base64, metadata }
      : { type: assumptions.storedFilePart, content: part.id, metadata };
  });
  const required = message.filesRequired && message.files?.some(({ kind }) => kind !== 'omitted');
  return {
    userMessage: { role: 'ROLE_USER', content },
    ...(required && assumptions.fileResolution(FAIL_GENERATION)),
  };
}

export function writeResults({ runId, results, cursor }: ToolResults) {
  return {
    runId,
    clientToolCursor: cursor,
    results: results.map(({ callId, name, result }) => ({
      toolCallId: callId,
      toolName: name,
      // The wire takes only an object.
      resultJson: typeof result === 'object' && result && !Array.isArray(result) ? result : { result },
    })),
  };
}
