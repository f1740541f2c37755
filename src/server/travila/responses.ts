import type * as z from 'zod/mini';
import { asString, type JsonObject } from '../../backends/json.ts';
import { parseBody, parseReceipt } from '../../backends/parse-body.ts';
import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { throwIfErrorBody } from '../../backends/travila/read-responses.ts';
import * as schemas from '../../backends/travila/schemas.ts';
import { HttpError } from '../http/answer.ts';
import { rebuildMessages, rebuildToolCalls, withoutPrompt } from './messages.ts';
import type { Redact } from './redact.ts';

/**
 * Validates a 2xx answer of the service, with `parseBody` for a read or `parseReceipt` for a write. An error body or
 * an empty read must fail here: once rebuilt, it would look to the browser like a valid, empty answer.
 */
function validate<T extends JsonObject>(
  parse: typeof parseBody,
  schema: z.ZodMiniType<T>,
  text: string,
  expectedFields: string[],
): T {
  try {
    const wire = parse(schema, { url: 'The service', text });
    throwIfErrorBody(wire, expectedFields);
    return wire;
  } catch {
    // The caught error may quote the service, and so the key. It is left out of the log.
    const alternatives = expectedFields.map((field) => `, or with ${field}`).join('');
    throw new HttpError(502, 'The service’s answer could not be read.', {
      cause: `Expected a JSON object with no error${alternatives}.`,
    });
  }
}

/** Each method turns the service's answer into the browser's, with the fields that the kit reads and no others. */
export function createResponses(assumptions: Assumptions, systemPrompt: string | undefined) {
  const { interruptedKey, threadKeys } = assumptions;
  const validateRun = (text: string) =>
    validate(parseReceipt, schemas.runResponse, text, ['runId', 'status']);

  return {
    updated(text: string) {
      validate(parseReceipt, schemas.anyObject, text, []);
      return {};
    },

    createdThread(text: string) {
      return validate(parseBody, schemas.createdThread, text, ['thread']);
    },

    receipt(text: string) {
      const { runId, status } = validateRun(text);
      return { runId, status: asString(status) };
    },

    // `error` and `failureReason` are left out, since a model's error can quote its prompt.
    async run(text: string, redact: Redact | undefined) {
      const wire = validateRun(text);
      return {
        runId: wire.runId,
        status: asString(wire.status),
        [interruptedKey]: wire[interruptedKey] === true || undefined,
        messages: await rebuildMessages(wire.messages ?? [], assumptions, redact),
        pendingClientTools: rebuildToolCalls(wire.pendingClientTools),
        clientToolCursor: wire.clientToolCursor,
      };
    },

    async state(text: string, redact: Redact | undefined) {
      const wire = validate(parseBody, schemas.state, text, [
        'messageHistory',
        'activeRunning',
        'lastRunStatus',
      ]);
      const history = withoutPrompt(wire.messageHistory ?? [], systemPrompt);
      return {
        messageHistory: await rebuildMessages(history, assumptions, redact),
        activeRunning: wire.activeRunning,
        activeRunId: wire.activeRunId,
        lastRunStatus: asString(wire.lastRunStatus),
      };
    },

    pendingTools(text: string) {
      const { toolCalls } = validate(parseBody, schemas.pendingTools, text, ['toolCalls']);
      return { toolCalls: rebuildToolCalls(toolCalls) };
    },

    threads(text: string) {
      const { threads } = validate(parseBody, schemas.threads, text, ['threads']);
      return {
        threads: (threads ?? []).map((thread) => ({
          [threadKeys.id]: asString(thread[threadKeys.id]),
          [threadKeys.title]: asString(thread[threadKeys.title]),
        })),
      };
    },
  };
}
