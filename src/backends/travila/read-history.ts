import type { ConversationState } from '../../core/conversation.ts';
import { BackendError } from '../../core/failure.ts';
import { parseBody } from '../http.ts';
import type { Assumptions } from './assumptions.ts';
import { readState } from './read-responses.ts';
import * as schemas from './schemas.ts';

/** A state, with what it was read from. */
export interface Source {
  state: ConversationState;
  text: string;
  history: readonly unknown[];
  /** From `turnwise/server`: given back with the next read, it asks for only what has changed. */
  since: string | undefined;
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b))
    return false;
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in left) if (!isSame(left[key], right[key])) return false;
  for (const key in right) if (!(key in left)) return false;
  return true;
}

/** An unchanged response is not parsed, and an unchanged message is not checked or mapped again. */
export function readHistory(
  text: string,
  url: string,
  earlier: Source | undefined,
  assumptions: Assumptions,
): Source {
  if (earlier?.text === text) return earlier;
  const wire = parseBody(schemas.state, text, url);
  const { kept = 0, since } = wire.turnwise ?? {};
  const old = earlier?.history ?? [];
  if (kept > old.length)
    throw new BackendError('bad-response', `${url} left out messages that were never read.`);
  const added = (wire.messageHistory ?? []).map((raw, index) =>
    isSame(old[kept + index], raw) ? old[kept + index] : raw,
  );
  const history = old.slice(0, kept).concat(added);
  return {
    text,
    history,
    since,
    state: readState({ ...wire, messageHistory: wire.messageHistory && history }, assumptions),
  };
}
