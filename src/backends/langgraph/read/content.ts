import type { Part } from '../../../core/message.ts';
import { isObject, type JsonObject } from '../../json.ts';
import type { ContentBlock, WireMessage } from '../schemas.ts';

// Providers name the same field in different ways, so most values are looked for in several places.
const firstString = (...values: unknown[]) => values.find((value) => typeof value === 'string');

function readImage(block: JsonObject): Part {
  const base64 = firstString(block.data, block.base64);
  const dataUrl = base64 && `data:${firstString(block.mime_type, block.mimeType)};base64,${base64}`;
  const imageUrl = isObject(block.image_url) ? block.image_url.url : block.image_url;
  const url = firstString(imageUrl, block.url, dataUrl);
  return url ? { type: 'image', url } : { type: 'unsupported' };
}

function readBlock(block: ContentBlock): Part | undefined {
  if (typeof block === 'string') return { type: 'text', text: block };
  switch (block.type) {
    case 'text':
      return typeof block.text === 'string' ? { type: 'text', text: block.text } : { type: 'unsupported' };
    case 'reasoning':
    case 'thinking':
    case 'redacted_thinking': {
      const text = firstString(block.reasoning, block.thinking);
      return text ? { type: 'reasoning', text } : undefined;
    }
    // These repeat the message's `tool_calls`.
    case 'tool_use':
    case 'tool_call':
    case 'function_call':
    case 'input_json_delta':
      return undefined;
    case 'file': {
      const name = isObject(block.metadata) ? firstString(block.metadata.filename) : undefined;
      return { type: 'file', id: firstString(block.id), name };
    }
    case 'image':
    case 'image_url':
      return readImage(block);
    default:
      return { type: 'unsupported' };
  }
}

/** A message's content, which is a string or a list of blocks, as parts. */
export function readContent({ content }: WireMessage): Part[] {
  if (content === '') return [];
  const blocks = typeof content === 'string' ? [content] : content;
  return blocks.flatMap((block) => readBlock(block) ?? []);
}
