import type { InterruptPolicy, OutgoingMessage } from '../../core/backend.ts';
import { BackendError } from '../../core/failure.ts';
import { toOutgoingParts, type OutgoingPart } from '../envelopes.ts';

export function toMultitaskStrategy(policy: InterruptPolicy): string {
  if (policy === 'ignore') {
    throw new BackendError(
      'misconfigured',
      'LangGraph has no "ignore" policy. Set policy to "reject", "interrupt" or "queue".',
    );
  }
  return policy === 'queue' ? 'enqueue' : policy;
}

function writeBlock(part: OutgoingPart) {
  switch (part.kind) {
    case 'text':
      return { type: 'text', text: part.text };
    case 'image':
      return { type: 'image_url', image_url: { url: `data:${part.mimeType};base64,${part.base64}` } };
    case 'stored':
      return {
        type: 'file',
        source_type: 'id',
        id: part.id,
        mime_type: part.mimeType,
        metadata: { filename: part.name },
      };
  }
}

export function writeMessage(message: OutgoingMessage) {
  const parts = toOutgoingParts(message);
  // Many graphs expect a string, so a lone text part is sent as one.
  const content = parts.length === 1 && parts[0]?.kind === 'text' ? parts[0].text : parts.map(writeBlock);
  return { id: message.turnId, type: 'human', content };
}
