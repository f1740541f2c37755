import { createElement, Fragment, type ReactNode } from 'react';
import temml from 'temml';
import type { MarkdownMath } from './options.ts';

const DISPLAY = /^(?:\$\$([^$]{1,4000})\$\$|\\\[([^]{1,4000}?)\\\])/;
// Prices fail this: the closing sign must follow no space and precede no digit.
const INLINE = /^(?:\$(?!\s)((?:\\.|[^\\$\n`]){1,1000})(?<!\s)\$(?![\d$])|\\\((.{1,1000}?)\\\))/;
/** A number, then a word or a dangling sign: "$5 or 10$", "$5-$x", "$5,US$". */
const PRICES = /^\d[\d.,]*(?:\s+\p{L}{2}|[^\\]*[^\0-\x7f]|.*[-–/,(*]$|\W*[A-Z]{2}$)/u;

interface MathNode {
  type?: string;
  text?: string;
  attributes?: Record<string, string>;
  classes?: string[];
  children?: MathNode[];
}

function toElement({ type, text, attributes, classes, children = [] }: MathNode): ReactNode {
  if (text !== undefined) return text;
  if (!type) return createElement(Fragment, null, ...children.map(toElement));
  const { style: _style, href: _href, class: _class, ...props } = attributes ?? {};
  return createElement(
    type,
    { ...props, className: classes?.join(' ') || undefined },
    ...children.map(toElement),
  );
}

/** Turns on TeX formulas: `<Chat markdown={{ math }} />`. It needs the `temml` package. */
export const math: MarkdownMath = {
  read(source, block) {
    const display = DISPLAY.exec(source);
    const match = display ?? (block ? null : INLINE.exec(source));
    if (!match) return undefined;
    const [raw, dollars, brackets] = match;
    if (block && !/^[ \t]*(\n|$)/.test(source.slice(raw.length))) return undefined;
    if (!display && dollars && PRICES.test(dollars)) return undefined;
    return { raw, tex: (dollars ?? brackets)!, display: !!display };
  },

  render(tex, display) {
    try {
      const options = { displayMode: display, throwOnError: true, maxSize: [20, 200] as [number, number] };
      const formula = toElement(temml.__renderToMathMLTree(tex, options) as MathNode);
      return (
        <span
          className="turnwise-math"
          dir="ltr"
          data-display={display || undefined}
          // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A keyboard must be able to scroll it.
          tabIndex={display ? 0 : undefined}
        >
          {formula}
        </span>
      );
    } catch {
      return undefined;
    }
  },
};
