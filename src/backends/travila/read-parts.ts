import type { Part } from '../../core/message.ts';
import { asString } from '../json.ts';
import type { Assumptions } from './assumptions.ts';
import type { WirePart } from './schemas.ts';

export const IMAGE_MIME_TYPE = /^image\/[\w.+-]+$/;

export function readPart({ type, content, metadata }: WirePart, assumptions: Assumptions): Part {
  const text = content ?? '';
  if (typeof text !== 'string') return { type: 'unsupported' };
  if (type === 'CONTENT_PART_TYPE_TEXT') return { type: 'text', text };
  if (type === 'CONTENT_PART_TYPE_REASONING') return { type: 'reasoning', text };

  const name = asString(metadata?.[assumptions.fileNameKey]);
  if (type === assumptions.storedFilePart) return { type: 'file', id: text, name };
  const mimeType = asString(metadata?.mimeType) ?? '';
  if (type === 'CONTENT_PART_TYPE_IMAGE_BASE64' && IMAGE_MIME_TYPE.test(mimeType))
    return { type: 'image', url: `data:${mimeType};base64,${text}`, name };

  // An unsupported part counts as an answer, so an empty one of an unknown type is read as empty text.
  const isEmpty = text === '' && !metadata;
  return isEmpty ? { type: 'text', text } : { type: 'unsupported' };
}
