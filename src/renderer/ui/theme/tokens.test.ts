import fs from 'node:fs';
import { describe, expect, test } from 'vitest';

const SURFACES = ['canvas', 'sidebar', 'raised', 'hover', 'selected', 'attention-tint', 'success-tint', 'danger-tint'];
const TEXT_INKS = ['text', 'muted', 'accent', 'attention', 'success', 'danger'];

const css = fs.readFileSync(new URL('tokens.css', import.meta.url), 'utf8');

/** WCAG 2's relative luminance. */
function luminance(hex: string): number {
  const [red, green, blue] = hex.match(/\w\w/g)!.map((pair) => {
    const channel = Number.parseInt(pair, 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
}

describe.each(['light', 'dark'])('in the %s theme', (theme) => {
  const colour = (token: string) =>
    css.match(new RegExp(`--${token}: light-dark\\((?<light>#\\w{6}), (?<dark>#\\w{6})\\)`))!.groups![theme]!;

  function contrast(...pair: [string, string]): number {
    const shades = pair.map((token) => luminance(colour(token)) + 0.05);
    return Math.max(...shades) / Math.min(...shades);
  }
  const lowestContrast = (ink: string) => Math.min(...SURFACES.map((surface) => contrast(ink, surface)));

  test.each(TEXT_INKS)('%s can be read on every surface', (ink) => {
    expect(lowestContrast(ink)).toBeGreaterThanOrEqual(4.5);
  });

  test("a control's outline shows on every surface", () => {
    expect(lowestContrast('control')).toBeGreaterThanOrEqual(3);
  });

  test.each(['accent', 'badge'])('the text on a filled %s can be read', (fill) => {
    expect(contrast(`on-${fill}`, fill)).toBeGreaterThanOrEqual(4.5);
  });
});
