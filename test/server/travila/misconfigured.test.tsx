import { render, screen } from '@testing-library/react';
import { Chat } from 'turnwise';
import { createChatHandler } from 'turnwise/server';
import { travila } from 'turnwise/travila';
import { expect, test } from 'vitest';

test('a chat whose handler has no key says that it is not set up correctly', async () => {
  const handler = createChatHandler({ apiKey: undefined, authenticate: () => 'ann', onError() {} });
  const fetch = (url, { method, headers, body }) => handler(new Request(url, { method, headers, body }));
  const backend = travila({ baseUrl: 'http://localhost/api/chat', fetch });
  const { container } = render(<Chat backend={backend} conversationKey="a" storage="memory" />);

  await screen.findByText(/isn't set up correctly/, { ignore: '[aria-live] *' }, { timeout: 25_000 });
  expect(container.querySelector('[data-contact]').dataset.contact).toBe('denied');
  expect(container.textContent).not.toContain('Reconnecting');
});
