import { expect, test } from 'vitest';
import { KEY } from '../../support/chat.ts';
import { bubbles, renderChat, say, seen, wait } from '../../support/page.tsx';

test('a line above the transcript says that the server has removed messages', async () => {
  const { sim } = await renderChat();
  for (const text of ['One', 'Two']) await say(text, 3000);
  expect(document.body).not.toHaveTextContent('Earlier messages');
  sim.compact(KEY, 2);
  await wait(15_000);
  expect(bubbles()).toEqual(['user: Two', 'assistant: re: Two']);
  expect(seen('Earlier messages were removed or summarised.').nextElementSibling).toHaveTextContent('Two');
});
