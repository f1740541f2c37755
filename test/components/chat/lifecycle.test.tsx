import { act, render } from '@testing-library/react';
import { lazy, Suspense } from 'react';
import { Chat } from 'turnwise';
import { travila } from 'turnwise/travila';
import { expect, test, vi } from 'vitest';
import { KEY, startServer } from '../../support/chat.ts';
import { box, bubbles, renderChat, say, statuses, type, wait } from '../../support/page.tsx';

const remount = (fetch, props) => render(<Chat backend={travila({ baseUrl: '/api', fetch })} {...props} />);

test("a host's Suspense fallback does not end a send", async () => {
  const { sim, fetch } = startServer();
  const onTurnChange = vi.fn();
  const Never = lazy(() => new Promise(() => {}));
  const page = (suspended) => (
    <Suspense>
      <Chat
        backend={travila({ baseUrl: '/api', fetch })}
        conversationKey={KEY}
        storage="memory"
        onTurnChange={onTurnChange}
      />
      {suspended && <Never />}
    </Suspense>
  );
  const view = render(page(false));
  sim.inject({ type: 'slow', operation: 'send', ms: 500 });
  await say('Hi');
  view.rerender(page(true));
  await wait(3_000);
  expect(onTurnChange.mock.calls.map(([turn]) => turn.status)).toEqual(['sending', 'running', 'completed']);
});

test('storage that fills up in mid-send never calls a delivered message not sent', async () => {
  const { fetch, unmount } = await renderChat();
  const setItem = Storage.prototype.setItem;
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.spyOn(Storage.prototype, 'setItem').mockImplementation(function (key, value) {
    if (value.includes('baseline')) throw new DOMException('Full', 'QuotaExceededError');
    setItem.call(this, key, value);
  });
  await say('pay', 3_000);
  unmount();
  remount(fetch, { conversationKey: KEY });
  await wait(5_000);
  expect(bubbles()).toEqual(['user: pay', 'assistant: re: pay']);
  expect(statuses()).toEqual([]);
});

test('storage that becomes blocked takes no turn off the screen', async () => {
  const { sim } = await renderChat({ onStorageError() {} });
  sim.inject({ type: 'http', status: 400, operation: 'send' });
  await say('mine', 100);
  vi.spyOn(Storage.prototype, 'getItem').mockImplementation(() => {
    throw new DOMException('Blocked', 'SecurityError');
  });
  sim.sendAsOtherClient(KEY, 'theirs');
  await wait(16_000);
  expect(statuses()).toEqual(['not-sent']);
});

test('allowing storage while someone types keeps their text and their conversation', async () => {
  const { fetch, unmount } = await renderChat({ conversationKey: undefined });
  await say('An earlier visit', 3_000);
  unmount();
  const view = remount(fetch, { storage: 'memory' });
  type('Half a thought');
  await act(async () =>
    view.rerender(<Chat backend={travila({ baseUrl: '/api', fetch })} storage="local" />),
  );
  await wait(100);
  expect(box()).toHaveValue('Half a thought');
  expect(bubbles()).toEqual([]);
});
