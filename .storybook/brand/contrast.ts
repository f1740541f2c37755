import { colourOf, type Brand, type Colour, type Theme } from './brand.ts';
import { luminance } from './colour.ts';

/** WCAG 2 level AA asks 4.5:1 of text and 3:1 of controls. */
const PAIRS: [front: Colour, back: Colour, least: number][] = [
  ['text', 'background', 4.5],
  ['on-accent', 'accent', 4.5],
  ['accent', 'background', 3],
  ['unknown', 'background', 4.5],
  ['failure', 'background', 4.5],
];

export function contrastsOf(brand: Brand, theme: Theme) {
  return PAIRS.map(([front, back, least]) => {
    const levels = [front, back].map((colour) => luminance(colourOf(brand, theme, colour)) + 0.05);
    // Rounding up could show a pass where there is none.
    const ratio = Math.floor((100 * Math.max(...levels)) / Math.min(...levels)) / 100;
    return { pair: `${front} / ${back}`, ratio, least, low: ratio < least };
  });
}
