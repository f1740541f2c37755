/** A weighted sum of the linear channels of `#rrggbb`. */
function weigh(hex: string, weights: number[]): number {
  return weights.reduce((sum, weight, index) => {
    const channel = parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
}

/** Relative luminance, as in WCAG 2. */
export const luminance = (hex: string) => weigh(hex, [0.2126, 0.7152, 0.0722]);

/** The L of OKLCH. */
export const lightness = (hex: string) =>
  0.2104542553 * Math.cbrt(weigh(hex, [0.4122214708, 0.5363325363, 0.0514459929])) +
  0.793617785 * Math.cbrt(weigh(hex, [0.2119034982, 0.6806995451, 0.1073969566])) -
  0.0040720468 * Math.cbrt(weigh(hex, [0.0883024619, 0.2817188376, 0.6299787005]));
