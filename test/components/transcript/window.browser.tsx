import { screen } from '@testing-library/react';
import { ExchangeView } from 'turnwise';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { frames, lines, part, rect, stage } from '../../support/stage.tsx';

const thread = (exchanges) =>
  Array.from({ length: exchanges }, (_, index) => [
    { role: 'user', text: `Question ${index}` },
    { role: 'assistant', text: lines(1 + ((index * 7) % 5)), reasoning: `Thought ${index}` },
  ]).flat();
const box = () => part('transcript');
const questions = () => [...document.querySelectorAll('[data-role=user]')];
const inView = () => questions().find((each) => rect(each).top >= rect(box()).top);
const scrollTo = (top) => ((box().scrollTop = top), frames());

function expectNoGapInView() {
  const { top, bottom } = rect(box());
  const gaps = [...document.querySelectorAll('.turnwise-gap')].map(rect);
  expect(gaps.filter((gap) => gap.bottom > top && gap.top < bottom)).toEqual([]);
}

test('a short thread is wholly in the page', async () => {
  await stage({ history: thread(40) });
  expect(questions()).toHaveLength(40);
});

test('a long thread opens at its end, and draws few rows wherever it is scrolled', async () => {
  await stage({ history: thread(2_000) });
  expect(questions().at(-1)).toHaveTextContent('Question 1999');
  expect(box().scrollHeight - box().scrollTop - box().clientHeight).toBeLessThan(2);
  for (const share of [0.5, 0, 0.9, 0.1]) {
    await scrollTo(box().scrollHeight * share);
    expectNoGapInView();
    expect(questions().length).toBeLessThan(25);
  }
});

test('opening a long thread draws no row that it then takes away', async () => {
  const drawn = new Set();
  const Exchange = (props) => (
    drawn.add(props.exchange.question.parts[0].text),
    (<ExchangeView {...props} />)
  );
  const history = thread(100).map((message) =>
    message.reasoning ? { ...message, text: lines(12) } : message,
  );
  await stage({ history, components: { Exchange } });
  await frames();
  expect([...drawn].sort()).toEqual(questions().map((each) => each.textContent));
});

test.each(['auto', 'none'])(
  'scrolling up moves the text by just that much, with overflow-anchor %s',
  async (value) => {
    await stage({ history: thread(500) });
    box().style.overflowAnchor = value;
    await scrollTo(box().scrollHeight / 2);
    for (let step = 0; step < 15; step++) {
      const seen = inView();
      const before = rect(seen).top;
      await scrollTo(box().scrollTop - 150);
      expect(Math.abs(rect(seen).top - before - 150)).toBeLessThan(2);
    }
  },
);

test.each([40, 500])('the reader’s place in %i exchanges holds when one more arrives', async (count) => {
  const t = await stage({ history: thread(count) });
  await scrollTo(box().scrollHeight / 2);
  const seen = inView();
  const before = rect(seen).top;
  t.sim.sendAsOtherClient(t.key, 'From elsewhere');
  await t.until(t.sim.quiet);
  await t.client.checkAgain();
  await t.until(() => questions().at(-1).textContent === 'From elsewhere');
  expect(seen).toBeInTheDocument();
  expect(Math.abs(rect(seen).top - before)).toBeLessThan(2);
});

test('focus stays on a row that is scrolled away, and what was opened is open on return', async () => {
  await stage({ history: thread(500) });
  await scrollTo(0);
  const summary = document.querySelector('summary');
  await userEvent.click(summary);
  await scrollTo(box().scrollHeight / 2);
  expect(summary).toHaveFocus();
  box().focus();
  await frames();
  expect(summary).not.toBeInTheDocument();
  await userEvent.keyboard('{Home}');
  await expect.poll(() => screen.queryByText('Thought 0')).toBeVisible();
  await userEvent.keyboard('{End}');
  await expect.poll(() => box().dataset.away).toBeUndefined();
});

test('Tab goes through the rows in order, past those that were drawn at first', async () => {
  await stage({ history: thread(500) });
  await scrollTo(0);
  box().focus();
  const visited = new Set();
  for (let press = 0; press < 40; press++) {
    await userEvent.tab();
    visited.add(document.activeElement.closest('[data-row]').querySelector('[data-role=user]').textContent);
  }
  expect([...visited]).toEqual(Array.from({ length: 20 }, (_, index) => `Question ${index}`));
});

test('typing goes on while a reply of 1 MB is still being drawn', async () => {
  const paragraph = 'Some **bold** words, a [link](https://example.com) and `code`.\n\n';
  await stage({ history: [{ role: 'assistant', text: paragraph.repeat(1_000_000 / paragraph.length) }] });
  let busyAtFirstKey;
  part('input').addEventListener('input', () => (busyAtFirstKey ??= part('markdown').ariaBusy));
  part('input').focus();
  await userEvent.keyboard('Hi');
  expect([part('input').value, busyAtFirstKey]).toEqual(['Hi', 'true']);
});
