import { render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import {
  addKitStyle,
  addStyle,
  emulateTouch,
  exchange,
  frames,
  part,
  rect,
  stage,
} from '../support/stage.tsx';

const RESETS = {
  Tailwind: `*, ::before, ::after { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid }
    html { line-height: 1.5 } h1, h2, h3 { font-size: inherit; font-weight: inherit }
    a { color: inherit; text-decoration: inherit } ol, ul { list-style: none } summary { display: list-item }
    img, svg { display: block; vertical-align: middle } textarea { resize: vertical }
    button, textarea { font: inherit; letter-spacing: inherit; color: inherit; border-radius: 0; background: transparent }`,
  Meyer: `div, span, h1, h2, h3, p, a, pre, code, strong, em, ol, ul, li, form, table, tr, th, td, details, summary
    { margin: 0; padding: 0; border: 0; font-size: 100%; font: inherit; vertical-align: baseline }
    body { line-height: 1 } ol, ul { list-style: none } table { border-collapse: collapse; border-spacing: 0 }`,
};

async function busyChat() {
  const t = await stage({
    history: exchange('A **reply**\n\n- one\n- two\n\n```\ncode\n```', { reasoning: 'Hm' }),
    header: 'Support',
    footer: <a href="#privacy">Privacy</a>,
    onFeedback() {},
  });
  await t.refuse();
}

const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());

test('the stylesheet changes nothing outside the kit', () => {
  const tags = [
    'p',
    'a',
    'button',
    'textarea',
    'ul',
    'li',
    'h1',
    'pre',
    'code',
    'table',
    'details',
    'summary',
  ];
  const { container } = render(
    tags.map((Tag) => <Tag key={Tag} data-role="user" data-tone="failure" aria-disabled />),
  );
  const styles = () =>
    [document.documentElement, document.body, ...container.children].map((element) =>
      [...element.computedStyleMap()].join(';'),
    );
  const before = styles();
  addKitStyle();
  expect(styles()).toEqual(before);
});

test.each(Object.keys(RESETS))('a reset like that of %s moves nothing', async (name) => {
  await busyChat();
  const layout = () =>
    shown('.turnwise-root [class^=turnwise-]:not(.turnwise-announcer)').map((element) => {
      const { width, height } = rect(element);
      const { color, fontWeight, backgroundColor } = getComputedStyle(element);
      return [element.getAttribute('class'), width, height, color, fontWeight, backgroundColor].join(' ');
    });
  const before = layout();
  expect(before.length).toBeGreaterThan(20);
  addStyle(RESETS[name]);
  await frames();
  expect(layout()).toEqual(before);
});

test('on touch, every control is 44 px each way, and the text box is too large to zoom in on', async () => {
  await emulateTouch();
  await busyChat();
  const controls = shown('.turnwise-root :is(button, summary, textarea)');
  const small = controls.filter((each) => Math.min(rect(each).width, rect(each).height) < 44);
  expect(controls.length).toBeGreaterThan(8);
  expect(small.map((each) => each.className)).toEqual([]);
  expect(getComputedStyle(part('input')).fontSize).toBe('16px');
});

test('a long word in a question does not widen the chat', async () => {
  await stage({ history: [{ role: 'user', text: 'a'.repeat(300) }] });
  expect(rect(part('text')).width).toBeLessThan(360);
  expect(part('transcript').scrollWidth).toBe(part('transcript').clientWidth);
});

test('with no stylesheet a person can chat, icons are small and announcements are unseen', async () => {
  const t = await stage({ styled: false });
  await userEvent.type(part('input'), 'a{Shift>}{Enter}{/Shift}b');
  await userEvent.click(screen.getByRole('button', { name: 'Send' }));
  await t.until(() => part('announcer').textContent.includes('re: a'));
  expect(part('text').innerText).toBe('a\nb');
  expect(rect(part('announcer')).width).toBe(1);
  expect(new Set(shown('svg').map((icon) => rect(icon).width))).toEqual(new Set([16]));
});
