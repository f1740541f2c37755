import type * as z from 'zod/mini';
import { parseBody, parseReceipt } from '../../backends/parse-body.ts';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { throwIfErrorBody } from '../../backends/travila/read-responses.ts';
import * as schemas from '../../backends/travila/schemas.ts';
import { Stop } from '../http/answer.ts';
import { asText, rebuildCalls, rebuildMessages, withoutPrompt, type Redact } from './messages.ts';

/** Rebuilt, an error that came with 200 would pass for an empty answer, so it is caught here. */
function read<T extends Record<string, unknown>>(
  schema: z.ZodMiniType<T>,
  text: string,
  expected: string[],
  parse = parseBody,
) {
  try {
    const wire = parse(schema, { url: 'The service', text });
    throwIfErrorBody(wire, expected);
    return wire;
  } catch {
    throw new Stop(502, 'The service’s answer could not be read.', {
      cause: `Expected a JSON object with no error${expected.map((field) => `, or with ${field}`).join('')}.`,
    });
  }
}

/** Each of these builds a response from the fields that the kit reads, and no others. */
export function createResponses(assumptions: Assumptions, systemPrompt: string | undefined) {
  const { interruptedKey, threadKeys } = assumptions;
  const readRun = (text: string) => read(schemas.runResponse, text, ['runId', 'status'], parseReceipt);

  return {
    nothing: (text: string) => (read(schemas.anyObject, text, [], parseReceipt), {}),

    createdThread: (text: string) => read(schemas.createdThread, text, ['thread']),

    receipt(text: string) {
      const { runId, status } = readRun(text);
      return { runId, status: asText(status) };
    },

    // `error` and `failureReason` stay behind, since a model's error can quote its prompt.
    async run(text: string, redact: Redact | undefined) {
      const wire = readRun(text);
      return {
        runId: wire.runId,
        status: asText(wire.status),
        [interruptedKey]: wire[interruptedKey] === true || undefined,
        messages: await rebuildMessages(wire.messages ?? [], assumptions, redact),
        pendingClientTools: rebuildCalls(wire.pendingClientTools),
        clientToolCursor: wire.clientToolCursor,
      };
    },

    async state(text: string, redact: Redact | undefined) {
      const wire = read(schemas.state, text, ['messageHistory', 'activeRunning', 'lastRunStatus']);
      const history = withoutPrompt(wire.messageHistory ?? [], systemPrompt);
      return {
        messageHistory: await rebuildMessages(history, assumptions, redact),
        activeRunning: wire.activeRunning,
        activeRunId: wire.activeRunId,
        lastRunStatus: asText(wire.lastRunStatus),
      };
    },

    pendingTools: (text: string) => ({
      toolCalls: rebuildCalls(read(schemas.pendingTools, text, ['toolCalls']).toolCalls),
    }),

    threads: (text: string) => ({
      threads: (read(schemas.threads, text, ['threads']).threads ?? []).map((thread) => ({
        [threadKeys.id]: asText(thread[threadKeys.id]),
        [threadKeys.title]: asText(thread[threadKeys.title]),
      })),
    }),
  };
}
