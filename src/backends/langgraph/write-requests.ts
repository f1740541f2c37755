import type { InterruptPolicy, OutgoingMessage } from '../../core/backend.ts';
import { BackendError } from '../../core/failure.ts';
import { partsOf } from '../envelopes.ts';

export function strategyFor(policy: InterruptPolicy): string {
  if (policy !== 'ignore') return policy === 'queue' ? 'enqueue' : policy;
  throw new BackendError(
    'misconfigured',
    'LangGraph has no "ignore" policy. Set policy to "reject", "interrupt" or "queue".',
  );
}

export function writeMessage(message: OutgoingMessage) {
  const blocks = partsOf(message).map((part) => {
    if (part.kind === 'text') return { type: 'text', text: part.text };
    return part.kind === 'image'
      ? { type: 'image_url', image_url: { url: `data:${part.mimeType};base64,${part.base64}` } }
      : {
          type: 'file',
          source_type: 'id',
          id: part.id,
          mime_type: part.mimeType,
          metadata: { filename: part.name },
        };
  });
  // Many graphs expect a string.
  const content = (blocks.length === 1 ? blocks[0]?.text : undefined) ?? blocks;
  return { id: message.turnId, type: 'human', content };
}
