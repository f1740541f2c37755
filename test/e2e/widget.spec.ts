import { expect } from '@playwright/test';
import { expectTurns } from './demo-page.ts';
import { startSite, stored, tag, test, widgetIn } from './host-site.ts';

test('a new visitor costs nothing until they open the chat, and can then talk', async ({
  page,
  context,
  site,
  chat,
}) => {
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto(site.page(tag('suggestions="Hello | Bye"')), { waitUntil: 'networkidle' });
  await expect(chat.button('Open chat')).toBeVisible();
  expect(paths.filter((path) => /^\/(widget|chat)/.test(path))).toEqual(['/widget/turnwise.js']);
  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  expect(await stored(page, 'sessionStorage')).toEqual({});

  await chat.launcher.click();
  await expect(chat.box).toBeFocused();
  expect(site.calls).toEqual([]);
  await chat.button('Hello').click();
  await expectTurns(chat, 'completed');
  await chat.send('<b>Again</b>');
  await expectTurns(chat, 'completed', 'completed');
  await expect(chat.replies).toHaveText([/Hello/, /<b>Again<\/b>/]);
  expect(await context.cookies()).toMatchObject([{ name: 'turnwise-visitor', httpOnly: true }]);

  await test.step('a visitor who has lost the cookie can start again', async () => {
    await context.clearCookies();
    await page.reload();
    await chat.button('New conversation').click();
    await chat.send('Who am I?');
    await expect(chat.replies).toHaveText([/Who am I/]);
  });
});

test('a lost response, and a POST that Chromium repeats, each reach the service once', async ({
  page,
  site,
  chat,
}) => {
  const keys = () => site.calls.filter(({ operation }) => operation === 'send-message').map(({ key }) => key);
  await page.goto(site.page(tag('mode="inline"')));
  // Once an answer has begun, Chromium does not repeat the request.
  site.after['send-message'] = (socket) => socket.end('HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{');
  const lost = page.waitForEvent('requestfailed', (request) => request.url().endsWith('send-message'));
  await chat.send('Lost');
  await lost;
  await expectTurns(chat, 'completed');
  expect(keys()).toHaveLength(1);

  site.after['send-message'] = (socket) => socket.destroy();
  await chat.send('Dropped');
  await expectTurns(chat, 'completed', 'completed');
  const [, key] = keys();
  await expect.poll(() => keys().slice(1)).toEqual([expect.stringMatching(/./), key]);
  expect(site.sent()).toEqual(['Lost', 'Dropped']);
  await expect(chat.questions).toHaveText(['Lost', 'Dropped']);
});

test('a run follows the person from page to page, open or closed', async ({ page, site, chat }) => {
  await page.goto(site.page());
  await chat.launcher.click();
  site.pause();
  await chat.send('Take your time');
  await expectTurns(chat, 'running');
  await chat.box.fill('Half a thought');

  await page.goto(site.page());
  await expect(chat.panel).toBeVisible();
  await expect(chat.box).toHaveValue('Half a thought');
  await expect(chat.box).not.toBeFocused();
  await expectTurns(chat, 'running');
  await chat.button('Close chat').click();

  await page.goto(site.page());
  await expectTurns(chat, 'running');
  await expect(chat.panel).toBeHidden();
  site.resume();
  await expect(chat.badge).toHaveText('1');
  await page.goto(site.page());
  await expect(chat.launcher).toHaveAccessibleDescription('Unread: 1');

  await chat.launcher.click();
  await expect(chat.replies).toHaveText([/Take your time/]);
  await expect.poll(() => chat.events('unread')).toMatchObject([{ count: 1 }, { count: 0 }]);
  expect(site.sent()).toEqual(['Take your time']);

  await test.step('a turn that needs attention gets the badge too', async () => {
    site.sim.inject({ type: 'http', status: 503, operation: 'send' });
    await chat.send('Anyone there?');
    await expectTurns(chat, 'completed', 'checking');
    await chat.call('close');
    await page.goto(site.page('<turnwise-chat base-url="/chat" patience-ms="500"></turnwise-chat>'));
    await expectTurns(chat, 'completed', 'unknown');
    await expect(chat.badge).toHaveText('1');
    expect(await chat.call('send', 'More')).toEqual({ held: 'turn-unknown' });
  });
});

test('two widgets work apart, with the script twice from another origin', async ({ page, site, baseURL }) => {
  const api = await startSite(baseURL, {
    origins: [site.url],
    authenticate: (request) => request.headers.get('Cookie'),
  });
  await page.context().addCookies([{ name: 'user', value: 'a', url: api.url }]);
  const script = ['', '?v=2']
    .map((query) => `<script type="module" src="${baseURL}/widget/turnwise.js${query}"></script>`)
    .join('');
  const far = `<turnwise-chat id="far" base-url="${api.url}/chat" credentials="include" position="left"></turnwise-chat>`;
  await page.goto(site.page(tag('id="near"') + far, { script }));
  for (const name of ['near', 'far']) {
    const chat = widgetIn(page, `#${name}`);
    await chat.launcher.click();
    await chat.send(name);
  }
  await expect(page.locator('[data-role=assistant]')).toHaveText([/near/, /far/]);
  expect([site.sent(), api.sent()]).toEqual([['near'], ['far']]);

  await widgetIn(page, '#near').call('close');
  await page.reload();
  await expect(widgetIn(page, '#far').panel).toBeVisible();
  await expect(widgetIn(page, '#near').launcher).toBeVisible();
  api.stop();
});
