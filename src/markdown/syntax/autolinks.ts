import type { Inline } from './nodes.ts';

type Address = Extract<Inline, { type: 'address' }>;

const ENDS_ADDRESS = /[\s<、。，；！？]/;
/** These may be inside an address. At its end, they belong to the sentence. */
const TRAILING_PUNCTUATION = `?!.,:;*_~'"`;

function findEnd(source: string, start: number): number {
  let end = start;
  let openParentheses = 0;
  let openBrackets = 0;
  for (let index = start; index < source.length; index++) {
    const char = source[index]!;
    if (ENDS_ADDRESS.test(char)) break;
    // Emphasis round the address may close with no space after it, as it does in Chinese.
    const closesEmphasis = '*~'.includes(char) && (char === source[index + 1] || char === source[start - 1]);
    if (closesEmphasis) break;

    if (char === '[') openBrackets++;
    if (char === ']') openBrackets--;
    if (openBrackets < 0) break;
    if (char === '(') openParentheses++;
    if (char === ')') openParentheses--;

    const isUnmatched = char === ')' && openParentheses < 0;
    if (!isUnmatched && !TRAILING_PUNCTUATION.includes(char)) end = index + 1;
  }
  return end;
}

/** A web address in running text, without the sentence's own punctuation and brackets. */
export function readWebAddress(source: string, start: number): Address {
  const end = findEnd(source, start);
  let text = source.slice(start, end);
  // An entity at the end, such as `&quot;`, is not part of the address.
  if (source[end] === ';') text = text.replace(/&[a-z\d]+$/i, '');
  return { type: 'address', url: /^www/i.test(text) ? `http://${text}` : text, text, raw: text };
}

export function emailAddress(text: string): Address {
  return { type: 'address', url: text.replace(/^(mailto:)?/i, 'mailto:'), text, raw: text };
}
