import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { emulateTouch, frames, lines, part, rect, stage } from '../../support/stage.tsx';

async function press(name) {
  screen.getByRole('button', { name }).focus();
  await userEvent.keyboard('{Enter}');
  await frames();
}

test('the composer grows with text that wraps, up to a limit, and shrinks again', async () => {
  await stage();
  const heights = [];
  for (const text of ['One', 'word '.repeat(20), lines(50), lines(90), '']) {
    await userEvent.fill(part('input'), text);
    heights.push(rect(part('input')).height);
  }
  const [one, wrapped, long, longer, empty] = heights;
  expect(wrapped).toBeGreaterThan(one);
  expect(long).toBeGreaterThan(wrapped);
  expect([longer, empty]).toEqual([long, one]);
});

test('Shift+Enter makes a new line, and Enter sends', async () => {
  const t = await stage();
  await userEvent.type(part('input'), 'a{Shift>}{Enter}{/Shift}b{Enter}');
  await t.until(() => t.sim.sends.length);
  expect(t.sim.sends.map(({ text }) => text)).toEqual(['a\nb']);
});

test('on a touch-only device Return makes a new line', async () => {
  await emulateTouch();
  await stage();
  await userEvent.type(part('input'), 'a{Enter}b');
  expect(part('input').value).toBe('a\nb');
});

test('while a run is active, focus and text stay and only sending is held', async () => {
  const t = await stage();
  t.sim.script({ durationMs: Infinity });
  await userEvent.type(part('input'), 'First{Enter}');
  await t.until(() => part('root').dataset.activity === 'active');
  await userEvent.keyboard('Second{Enter}');
  await t.until(() => part('announcer').textContent.includes('You can send this once'));
  expect([document.activeElement, part('input').value, t.sim.sends.length]).toEqual([
    part('input'),
    'Second',
    1,
  ]);
});

test('focus goes to the text box when a suggestion goes', async () => {
  const t = await stage({ suggestions: ['Hello'] });
  await press('Hello');
  await t.until(() => !part('welcome'));
  expect(document.activeElement).toBe(part('input'));
});

test.each(['Edit', 'Send again'])('focus goes to the text box when "%s" goes', async (name) => {
  const t = await stage();
  await t.refuse();
  await press(name);
  await t.until(() => !screen.queryByRole('button', { name }));
  expect(document.activeElement).toBe(part('input'));
});

test('on a touch-only device focus goes to the conversation, so that no keyboard comes up', async () => {
  await emulateTouch();
  const t = await stage({ suggestions: ['Hello'] });
  await press('Hello');
  await t.until(() => !part('welcome'));
  expect(document.activeElement).toBe(part('transcript'));
});

test('focus is kept when its control goes while another window is in front', async () => {
  const t = await stage({ suggestions: ['Hello'] });
  part('suggestion').focus();
  // Leaving the window reports a blur, though the element stays the active one.
  part('suggestion').dispatchEvent(new FocusEvent('focusout', { bubbles: true }));
  await t.receive({ reply: 'Hi' });
  expect(document.activeElement).toBe(part('input'));
});

test('focus that has left the chat is not taken back', async () => {
  const t = await stage({ suggestions: ['Hello'] });
  part('suggestion').focus();
  part('suggestion').blur();
  await t.receive({ reply: 'Hi' });
  expect(document.activeElement).toBe(document.body);
});
