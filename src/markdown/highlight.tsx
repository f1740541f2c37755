import type { ReactNode } from 'react';
import { SugarHigh, tokenize } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';

const COLOURED = /^(keyword|string|class|property|entity|comment)$/;

/** The code, with its tokens in classed spans if the language is known. */
export function highlight(code: string, language: string): ReactNode {
  const id = lang(language);
  if (!id || id === 'plaintext') return code;

  const tokens = tokenize(code, languages.find((known) => known.id === id)?.config);
  // Colour is never worth a changed character.
  if (tokens.map(([, text]) => text).join('') !== code) return code;

  return tokens.map(([type, text], index) => {
    const name = SugarHigh.TokenTypes[type] ?? '';
    if (!COLOURED.test(name)) return text;
    return (
      <span key={index} className={`turnwise-token-${name}`}>
        {text}
      </span>
    );
  });
}
