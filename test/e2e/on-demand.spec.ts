import { expect } from '@playwright/test';
import { tag, test } from './host-site.ts';

const chunksOf = (page) => {
  const names = [];
  page.on('request', (request) =>
    names.push(...(/chunks\/(.+)-[\w-]{8}\.js/.exec(request.url())?.slice(1) ?? [])),
  );
  return names;
};

const withCall = {
  id: 'with-a-call',
  messages: [
    { id: '1', sequence: '1', role: 'user', parts: [{ type: 'text', text: 'Where is it?' }] },
    {
      id: '2',
      sequence: '2',
      role: 'assistant',
      parts: [
        { type: 'tool-call', call: { id: 'a', name: 'find_order', arguments: {}, status: 'completed' } },
        { type: 'text', text: 'On its way.' },
      ],
    },
  ],
};

async function showCall(page, site, chat) {
  await page.goto(site.page(tag('conversation-key="c"'), { heavy: false }));
  await chat.element.evaluate((element, { id, messages }) => {
    element.backend = { id, readConversation: async () => ({ messages }) };
  }, withCall);
  await chat.call('open');
}

test('a conversation in plain text needs only the chunk that is weighed', async ({ page, site, chat }) => {
  const chunks = chunksOf(page);
  await page.goto(site.page());
  await chat.launcher.click();
  await chat.send('Hello');
  await expect(chat.turns).toHaveAttribute('data-turn-status', 'completed');
  expect(chunks).toEqual(['mount']);
});

test('a tool card needs no further chunk', async ({ page, site, chat }) => {
  const chunks = chunksOf(page);
  await showCall(page, site, chat);
  await expect(chat.element.locator('.turnwise-tool')).toHaveAttribute('data-tool-state', 'completed');
  expect(chunks).toEqual(['mount']);
});

test('nor does the list of conversations', async ({ page, site, chat }) => {
  const chunks = chunksOf(page);
  await page.goto(site.page(tag('conversation-list')));
  await chat.launcher.click();
  await chat.send('Hello');
  await expect(chat.turns).toHaveAttribute('data-turn-status', 'completed');
  await chat.button('Conversations').click();
  await expect(chat.panel.getByRole('listitem')).toHaveText(['Hello']);
  expect(chunks).toEqual(['mount']);
});

test('the first file attached offline gives the true cause, and is attached by "Try again"', async ({
  page,
  site,
  chat,
  context,
}) => {
  await page.goto(site.page(tag('mode="inline"')));
  await expect(chat.box).toBeVisible();
  await context.setOffline(true);
  const file = { name: 'note.txt', mimeType: 'text/plain', buffer: Buffer.from('Hello') };
  await chat.element.locator('[type=file]').setInputFiles(file);
  const item = chat.element.locator('.turnwise-attachment');
  await expect(item).toContainText("note.txt isn't attached yet: part of this chat couldn't be loaded.");
  await context.setOffline(false);
  await chat.button('Try again').click();
  await expect(item).toHaveAttribute('data-status', 'ready');
  await chat.send('Look');
  await expect(chat.turns).toHaveAttribute('data-turn-status', 'completed');
  expect(JSON.stringify(site.sim.sends)).toContain('Hello');
});
