import { fireEvent } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { FOREVER, KEY, LOST_REQUEST } from '../../support/chat.ts';
import { box, bubbles, button, renderChat, say, seen, statuses, type, wait } from '../../support/page.tsx';

const under = (policy, more = {}) =>
  renderChat({ policy, sendWhileBusy: true, sim: { policy, runMs: 5000 }, ...more });
const pending = () =>
  [...document.querySelectorAll('[data-role][data-pending]')].map((each) => each.textContent);

async function press(name, text, ms = 1000) {
  type(text);
  fireEvent.click(button(name));
  await wait(ms);
}

test.each([
  ['interrupt', false],
  ['queue', false],
  ['reject', true],
  ['ignore', true],
])('under %s with `sendWhileBusy` %s, it is one turn at a time', async (policy, sendWhileBusy) => {
  const { sends } = await under(policy, { sendWhileBusy });
  await say('One', 1000);
  await say('Two');
  expect([box().value, sends()]).toEqual(['Two', 1]);
});

test('"Interrupt and send" replaces the run, and marks its reply', async () => {
  const { sim } = await under('interrupt');
  sim.script({ ...FOREVER, partial: 'Half' });
  await say('One', 1000);
  await press('Interrupt and send', 'Two', 10_000);
  expect(statuses()).toEqual(['cancelled', 'completed']);
  expect(seen('This reply was interrupted.').closest('.turnwise-exchange')).toHaveTextContent(/One.*Half/);
  expect(button('Send')).toBeVisible();
});

test('"Queue" shows messages in order outside the history, until each is answered', async () => {
  const { sim, sends } = await under('queue');
  await say('One', 1000);
  await press('Queue', 'Two');
  await press('Queue', 'Three');
  expect(statuses()).toEqual(['running', 'accepted', 'accepted']);
  expect(pending()).toEqual([expect.stringContaining('Two'), expect.stringContaining('Three')]);
  expect(sim.inspect(KEY).messages).toHaveLength(1);
  await wait(60_000);
  expect(bubbles().map((text) => /(re: )?(One|Two|Three)/.exec(text)[0])).toEqual([
    'One',
    're: One',
    'Two',
    're: Two',
    'Three',
    're: Three',
  ]);
  expect([pending(), sends()]).toEqual([[], 3]);
});

describe('when the server has another policy than the host believes', () => {
  async function collide(actual) {
    const page = await under('queue', { sim: { policy: actual, runMs: 5000 } });
    await say('One', 1000);
    await press('Queue', 'Two', 60_000);
    return page;
  }

  test('a refused message keeps its text', async () => {
    await collide('reject');
    expect(seen('Not sent: the assistant was busy with another message.')).toBeVisible();
    fireEvent.click(button('Edit'));
    expect(box()).toHaveValue('Two');
  });

  test('an ignored message keeps its text, and can be sent again', async () => {
    const { sim } = await collide('ignore');
    expect([statuses().at(-1), pending()]).toEqual(['unknown', [expect.stringContaining('Two')]]);
    fireEvent.click(button('Send again'));
    await wait(10_000);
    expect(sim.sends.at(-1)).toMatchObject({ text: 'Two', outcome: 'completed' });
  });
});

test.each(['reject', 'interrupt', 'queue', 'ignore'])(
  'under %s, checking and unknown hold the send',
  async (policy) => {
    const { sim, sends } = await under(policy);
    sim.inject(LOST_REQUEST);
    await say('One', 1000);
    for (const status of ['checking', 'unknown']) {
      expect(statuses()).toEqual([status]);
      type('Two');
      fireEvent.keyDown(box(), { key: 'Enter' });
      await wait(30_000);
      expect([box().value, sends()]).toEqual(['Two', 1]);
    }
    fireEvent.click(button('Continue anyway'));
    await say('Two');
    expect(sends()).toBe(2);
  },
);
