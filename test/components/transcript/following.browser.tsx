import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { exchange, frames, lines, part, rect, stage } from '../../support/stage.tsx';

const history = exchange(lines(40));
const box = () => part('transcript');
const fromEnd = () => Math.round(box().scrollHeight - box().clientHeight - box().scrollTop);
const jump = () => screen.queryByRole('button', { name: 'Jump to latest' });
const reply = (index) => [...document.querySelectorAll('[data-role=assistant]')].at(index);
const expectFollowing = () => expect([box().scrollTop > 0, fromEnd(), jump()]).toEqual([true, 0, null]);
const expectAtStartOf = (element) => expect(rect(element).top - rect(box()).top).toBeCloseTo(12, -1);

async function scrollBy(pixels) {
  box().scrollTop += pixels;
  await frames();
}

test('a history opens at its end, and short replies are followed', async () => {
  const t = await stage({ history });
  expectFollowing();
  for (let count = 0; count < 5; count++) await t.receive({ reply: 'Short' });
  expectFollowing();
});

test('30 px up, a reply leaves the position alone, and the jump control leads to the end', async () => {
  const t = await stage({ history });
  await scrollBy(-30);
  const top = box().scrollTop;
  await t.receive({ reply: 'Short' });
  expect(box().scrollTop).toBe(top);
  expect(rect(jump()).bottom).toBeLessThanOrEqual(rect(box()).bottom);
  jump().focus();
  await frames();
  expect(box().scrollTop).toBe(top);
  await userEvent.click(jump());
  await frames();
  expectFollowing();
  expect(document.activeElement).toBe(box());
});

test('scrolling back to the end takes up following again', async () => {
  const t = await stage({ history });
  await scrollBy(-200);
  await scrollBy(200);
  await t.receive({ reply: 'Short' });
  expectFollowing();
});

test('the reader lands at the start of a 2,000 px reply', async () => {
  const t = await stage({ history });
  await t.receive({ reply: lines(70) });
  expect(rect(reply(-1)).height).toBeGreaterThan(2000);
  expectAtStartOf(reply(-1));
  expect(jump()).not.toBeNull();
});

const calls = [{ name: 'look', by: 'server' }];

test('of two replies in one read, the reader lands at the first', async () => {
  const t = await stage({ history });
  await t.receive({ rounds: [{ text: lines(30), calls }], reply: 'Done' });
  expectAtStartOf(reply(-2));
});

test('a reply with nothing to show does not end following', async () => {
  const t = await stage({ history });
  await t.receive({ rounds: [{ calls }], reply: null });
  expectFollowing();
});

test('the end stays in view when the box shrinks, and when it grows back', async () => {
  const t = await stage({ history });
  for (const height of ['300px', '500px']) {
    t.container.style.height = height;
    await frames();
    expectFollowing();
  }
});

test('the end stays in view when content grows late', async () => {
  await stage({ history });
  reply(-1).style.paddingBottom = '300px';
  await frames();
  expectFollowing();
});

test('opening reasoning shows it from its start', async () => {
  await stage({ history: [...history, ...exchange('Short', { reasoning: lines(40) })] });
  const summary = screen.getByText('Reasoning');
  await userEvent.click(summary);
  await screen.findByText((_, element) => element.matches('.turnwise-reasoning > div'));
  await frames();
  expectAtStartOf(summary);
});

test('a click that the host keeps from opening reasoning does not stop following', async () => {
  const t = await stage({ history: [...history, ...exchange('Short', { reasoning: lines(40) })] });
  t.container.addEventListener('click', (event) => event.preventDefault());
  await userEvent.click(screen.getByText('Reasoning'));
  reply(-1).style.paddingBottom = '2000px';
  await frames();
  expectFollowing();
});

test("the reader's own send returns to the end", async () => {
  const t = await stage({ history });
  await scrollBy(-400);
  await userEvent.type(part('input'), 'Hi{Enter}');
  await t.until(() => screen.queryByText('re: Hi'));
  expectFollowing();
});

test('a chat that loaded while hidden is at its end when shown', async () => {
  const t = await stage({ history, hidden: true });
  t.container.style.display = '';
  await frames();
  expectFollowing();
});

test("hiding a chat and showing it again keeps the reader's place", async () => {
  const t = await stage({ history });
  await scrollBy(-200);
  for (const display of ['none', '']) {
    t.container.style.display = display;
    await frames();
  }
  expect(fromEnd()).toBe(200);
});
