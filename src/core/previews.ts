import type { Message } from './message.ts';
import type { Exchange } from './timeline.ts';

/** What has been streamed of one run: the text of each message, by its id. */
export type Streamed = ReadonlyMap<string, string>;

/** The number of characters streamed. */
export const lengthOf = (streamed: Streamed | undefined) =>
  [...(streamed?.values() ?? [])].reduce((sum, text) => sum + text.length, 0);

/** The streamed text of an exchange that the history does not hold. A stored message always takes its place. */
export function previewsOf({ turn, replies }: Exchange, streamed: Streamed | undefined): Message[] {
  // By then the history holds all that the run has said. Other streamed text was not part of the reply.
  if (!turn || !streamed || turn.status === 'completed' || turn.status === 'needs-action') return [];
  const preview = ['accepted', 'queued', 'running', 'checking'].includes(turn.status) ? 'live' : 'stalled';
  return [...streamed]
    .filter(([id]) => !replies.some((reply) => reply.id === id))
    .map(([id, text]) => ({
      id,
      sequence: '0',
      role: 'assistant',
      parts: [{ type: 'text', text }],
      preview,
    }));
}
