import { fireEvent, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { answer, FOREVER, LOST_REQUEST, LOST_RESPONSE } from '../../support/chat.ts';
import { box, bubbles, button, renderChat, say, seen, statuses, wait } from '../../support/page.tsx';

test('a lost response is checked, then shows the true outcome, with one send and one bubble', async () => {
  const t = await renderChat({ sim: { startDelayMs: 2000 } });
  t.sim.inject(LOST_RESPONSE);
  await say('Hi');
  expect([statuses(), bubbles(), box().value]).toEqual([['checking'], ['user: Hi'], '']);
  await wait(6000);
  expect([statuses(), bubbles(), t.sends()]).toEqual([['completed'], ['user: Hi', 'assistant: re: Hi'], 1]);
});

async function unknown(props = {}, fault = LOST_REQUEST) {
  const t = await renderChat(props);
  t.sim.inject(fault);
  await say('Hi', 30_000);
  return t;
}

test('a lost request is unknown after the wait, keeps its text and warns of a duplicate', async () => {
  await unknown();
  expect([statuses(), bubbles()]).toEqual([['unknown'], ['user: Hi']]);
  expect(button('Send again')).toHaveAccessibleDescription(/twice/);
});

test('five quick clicks on "Send again" make one request', async () => {
  const t = await unknown();
  const again = button('Send again');
  for (let click = 0; click < 5; click++) {
    fireEvent.click(again);
    await wait(30);
  }
  await wait(5000);
  expect([t.sends(), statuses().at(-1)]).toEqual([2, 'completed']);
});

test('"Check again" reads at once, and "Continue anyway" frees Send and leaves the label', async () => {
  const t = await unknown();
  const before = t.reads();
  fireEvent.click(button('Check again'));
  await wait();
  expect(t.reads()).toBe(before + 1);
  expect(seen(/Nothing has changed/)).toBeInTheDocument();
  fireEvent.click(button('Continue anyway'));
  await say('Next', 3000);
  expect(statuses()).toEqual(['unknown', 'completed']);
});

test('a host can take "Continue anyway" away', async () => {
  await unknown({ allowDismiss: false });
  expect(button('Check again')).toBeInTheDocument();
  expect(screen.queryByRole('button', { name: 'Continue anyway' })).toBeNull();
});

test('a message that was accepted and ignored says that it is not in the conversation', async () => {
  await unknown({}, answer('send', {}));
  expect(seen(/isn't in the conversation/)).toBeInTheDocument();
  expect(bubbles()).toEqual(['user: Hi']);
});

test('FAILED with no messages and no reason draws no blank bubble', async () => {
  (await renderChat()).sim.script({ status: 'failed' });
  await say('Hi', 3000);
  expect([statuses(), bubbles()]).toEqual([['failed'], ['user: Hi']]);
});

test('half a reply that ended in an error is shown, and marked once', async () => {
  (await renderChat()).sim.script({ reply: 'Half an ans', finishReason: 'error' });
  await say('Hi', 3000);
  expect([statuses(), bubbles()]).toEqual([['incomplete'], ['user: Hi', 'assistant: Half an ans']]);
  expect(seen(/cut off/)).toBeInTheDocument();
});

test('during a run only sending is held, and the button says why', async () => {
  const t = await renderChat();
  t.sim.script(FOREVER);
  await say('Hi');
  await say('More');
  expect([box().value, box().disabled, button('Send').disabled, t.sends()]).toEqual([
    'More',
    false,
    false,
    1,
  ]);
  expect(button('Send')).toHaveAttribute('aria-disabled', 'true');
  expect(button('Send')).toHaveAccessibleDescription(/last message/);
  expect(document.querySelector('[data-activity]').dataset.activity).toBe('active');
});

test('a message over the limit stays in the box, and the limit is stated', async () => {
  const t = await renderChat({ maxMessageLength: 5 });
  await say('Too long');
  expect([box().value, statuses(), t.sends()]).toEqual(['Too long', [], 0]);
  expect(seen(/limit of 5 characters/)).toBeVisible();
});

test('a refused key is named on the page', async () => {
  await renderChat({ sim: { auth: { publishableKey: 'pk_1' } } });
  expect(document.querySelector('[data-contact]').dataset.contact).toBe('denied');
  expect(seen(/this site's key/)).toBeInTheDocument();
});
