import type { Assumptions } from '../../backends/travila/assumptions.ts';
import { readMessages } from '../../backends/travila/read-messages.ts';
import { hasContent } from '../../core/message.ts';
import type { Awaitable } from '../http/types.ts';
import type { ServerMessage } from './options.ts';

/** The host's `mapMessage`, bound to one caller. */
export type Redact = (message: ServerMessage) => Awaitable<ServerMessage | null>;

export type ServerPart = ServerMessage['content'][number];

/** A part that the chat shows as content that cannot be displayed. */
export const withheldPart = (): ServerPart => ({ metadata: {} });

/** Lets the host change what a reply says, but not whether it is an answer: the turn's outcome depends on that. */
export async function redactMessage(
  message: ServerMessage,
  redact: Redact,
  assumptions: Assumptions,
): Promise<ServerMessage> {
  const isAnswer = (content: ServerPart[]) => readMessages([{ content }], assumptions).some(hasContent);
  // Checked first, since the hook may change the message in place.
  const wasAnswer = isAnswer(message.content);
  const { content = [], toolCalls = [], toolResults = [] } = (await redact(message)) ?? {};
  if (isAnswer(content) === wasAnswer) return { content, toolCalls, toolResults };
  if (wasAnswer) return { content: [...content, withheldPart()], toolCalls, toolResults };
  return { content: content.filter((part) => !isAnswer([part])), toolCalls, toolResults };
}
