import { HttpError } from '../http/answer.ts';

/** The most items in a field of the request itself, such as `results`. */
export const MAX_FIELD_ITEMS = 1000;
const FIELD_DEPTH = 2;
/** Far below the depth at which `JSON.stringify` overflows the stack. */
const MAX_DEPTH = 200;
/** Roughly what an object or a property takes once it is parsed. */
const BYTES_PER_VALUE = 100;

const QUOTE = '"'.charCodeAt(0);
const BACKSLASH = '\\'.charCodeAt(0);
const COMMA = ','.charCodeAt(0);
const OPEN_ARRAY = '['.charCodeAt(0);
const CLOSE_ARRAY = ']'.charCodeAt(0);
const OPEN_OBJECT = '{'.charCodeAt(0);
const CLOSE_OBJECT = '}'.charCodeAt(0);

/**
 * Estimates the bytes that JSON will take in memory, and refuses it if it is too deep or has too many values. This
 * comes before parsing, because 10 MB of `[{},{},…]` become 200 MB of objects. Each comma or opening bracket outside
 * a string counts as a value.
 */
export function measureJson(bytes: Uint8Array, maxValues: number): number {
  let values = 0;
  let depth = 0;
  let fieldItems = 1;
  let inString = false;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) {
      inString = !inString;
    } else if (inString) {
      if (byte === BACKSLASH) index++;
    } else if (byte === COMMA) {
      values++;
      if (depth === FIELD_DEPTH) fieldItems++;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      values++;
      depth++;
      if (depth === FIELD_DEPTH) fieldItems = 1;
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      depth--;
    }
    if (fieldItems > MAX_FIELD_ITEMS)
      throw new HttpError(400, `A field of the request has more than ${MAX_FIELD_ITEMS} items.`);
    // After a 413, the chat replaces its largest tool result with an error, so that the run can go on.
    if (values > maxValues) throw new HttpError(413, `The request has more than ${maxValues} values.`);
    if (depth > MAX_DEPTH) throw new HttpError(413, `The request is more than ${MAX_DEPTH} levels deep.`);
  }
  return bytes.length + values * BYTES_PER_VALUE;
}
