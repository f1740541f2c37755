import type { ConversationState } from '../../core/conversation.ts';
import { BackendError } from '../../core/failure.ts';
import { isSameJson } from '../json.ts';
import { parseBody, type ResponseBody } from '../parse-body.ts';
import type { Assumptions } from './assumptions.ts';
import { readMessages, type MessageCache } from './read-messages.ts';
import { readRunStatus, throwIfErrorBody } from './read-responses.ts';
import * as schemas from './schemas.ts';

/** The result of one `conversation-state` request, with what lets the next one skip work. */
export interface StateRead {
  state: ConversationState;
  /** The response's body. */
  text: string;
  /** The whole history, as the server wrote it. */
  entries: readonly unknown[];
  messageCache: MessageCache;
  /** A token from `turnwise/server`. Sent with the next request, it asks for only what has changed. */
  since: string | undefined;
}

/** An unchanged body is not parsed again, and an unchanged message is not validated or mapped again. */
export function readState(
  body: ResponseBody,
  last: StateRead | undefined,
  assumptions: Assumptions,
): StateRead {
  if (body.text === last?.text) return last;
  const wire = parseBody(schemas.state, body);
  throwIfErrorBody(wire, ['messageHistory', 'activeRunning', 'lastRunStatus']);

  const lastEntries = last?.entries ?? [];
  const { kept = 0, since } = wire.turnwise ?? {};
  if (kept > lastEntries.length)
    throw new BackendError('bad-response', `${body.url} left out messages that were never read.`);
  const entries = lastEntries.slice(0, kept);
  for (const entry of wire.messageHistory ?? []) {
    // The cache is keyed by object, so an entry that has not changed must stay the same object.
    const lastEntry = lastEntries[entries.length];
    entries.push(isSameJson(lastEntry, entry) ? lastEntry : entry);
  }

  const messageCache: MessageCache = last?.messageCache ?? new WeakMap();
  const state: ConversationState = {
    messages: readMessages(entries, assumptions, messageCache),
    // `activeRunId` can still be set after its run has ended.
    activeRun: wire.activeRunning ? { id: wire.activeRunId || undefined } : undefined,
    lastRunStatus: readRunStatus(wire.lastRunStatus),
  };
  return { state, text: body.text, entries, messageCache, since };
}
