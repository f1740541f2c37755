import { waitFor } from '@testing-library/react';
import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import '../../src/styles/markdown.css';
import { show } from './show.tsx';

function addStyle(css) {
  const style = Object.assign(document.createElement('style'), { textContent: css });
  document.head.prepend(style);
  onTestFinished(() => style.remove());
}

const row = (cell) => `|${` ${cell} |`.repeat(8)}\n`;
const table = row('Heading') + row('-') + row('Something');

test('at 320 px a long address wraps and a wide table scrolls in its own box', () => {
  addStyle('.turnwise-markdown { width: 320px }');
  const { root } = show(`https://example.com/${'a'.repeat(280)}\n\n${table}`);
  const box = root.querySelector('.turnwise-table');
  expect(root.scrollWidth).toBe(320);
  expect(root.querySelector('a').getClientRects().length).toBeGreaterThan(1);
  expect(box.scrollWidth).toBeGreaterThan(box.clientWidth);
  expect(box.tabIndex).toBe(0);
});

test('an address on three lines stays on three lines', () => {
  expect(show('1 High Street\nLeeds\nLS1 1AA').root.innerText).toBe('1 High Street\nLeeds\nLS1 1AA');
});

test.each(['ltr', 'rtl'])('each block has its own direction on an %s page', (page) => {
  const { root } = show('مرحبا بالعالم\n\nHello\n\n```\nمرحبا\n```\n\n- مرحبا\n- Hello\n\n> مرحبا');
  root.parentElement.dir = page;
  const directions = [...root.querySelectorAll(':scope > p, pre, li, blockquote')].map(
    (block) => getComputedStyle(block).direction,
  );
  expect(directions).toEqual(['rtl', 'ltr', 'ltr', 'rtl', 'ltr', 'rtl']);
});

test('markers, weight, slant and margins survive a reset', () => {
  addStyle('p, ul, ol, li, strong, em { margin: 0; padding: 0; font: inherit; list-style: none }');
  const { root } = show('**a** *b*\n\n- c\n\n1. d');
  const style = (selector) => getComputedStyle(root.querySelector(selector));
  expect([style('ul li').listStyleType, style('ol li').listStyleType]).toEqual(['disc', 'decimal']);
  expect([style('strong').fontWeight, style('em').fontStyle]).toEqual(['650', 'italic']);
  expect(style('p').marginBottom).toBe('12px');
});

test.each(['light', 'dark'])('axe finds nothing in a rich reply, in %s', async (scheme) => {
  addStyle(`.turnwise-markdown {
    color-scheme: ${scheme}; background: Canvas; color: CanvasText;
    --_surface: light-dark(#f4f4f5, #232327);
  }`);
  const code = '```jsx\n// note\nconst a = new Map("b").size + <p id="c" />;\n```';
  const { root } = show(
    `# A\n\n#### B\n\n#\n\n- [x] c\n\n${table}\n${table}\n${code}\n\n![d](https://example.com/d)`,
  );
  await waitFor(() => expect(root.querySelector('.turnwise-token-comment')).not.toBeNull());
  expect((await axe.run(root)).violations.map(({ id }) => id)).toEqual([]);
});
