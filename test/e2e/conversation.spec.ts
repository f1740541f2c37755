import { expect, test } from '@playwright/test';
import { expectTurns, openDemo } from './demo-page.ts';

for (const [mode, operation] of [
  ['async', 'send-message'],
  ['sync', 'send-message-sync'],
]) {
  test.describe(`in ${mode} mode`, () => {
    test('two questions each get their own reply', async ({ page }) => {
      const errors = [];
      const operations = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
      page.on('request', (request) => operations.push(request.url().split('/').pop()));
      const demo = await openDemo(page, { mode });

      await demo.send('Hello');
      await expectTurns(demo, 'completed');
      await demo.write('<b>Again</b>');
      await demo.box.press('Enter');
      await expectTurns(demo, 'completed', 'completed');

      await expect(demo.questions).toHaveText(['Hello', '<b>Again</b>']);
      await expect(demo.replies).toHaveText([/scripted agent.*Hello/, /<b>Again<\/b>/]);
      await expect(demo.box).toHaveValue('');
      expect(operations.filter((name) => name.startsWith('send-'))).toEqual([operation, operation]);
      expect(errors).toEqual([]);
    });

    test('a lost response leads to one send, one bubble and the true outcome', async ({ page }) => {
      const demo = await openDemo(page, { mode });
      await demo.toggle('Lost response');
      const lost = page.waitForEvent('requestfailed', (request) => request.url().endsWith(operation));
      await demo.send('Book a table');
      await lost;

      await expectTurns(demo, 'completed');
      await expect(demo.questions).toHaveText(['Book a table']);
      await expect(demo.replies).toHaveCount(1);
      expect(await demo.serverSends()).toEqual(['Book a table: completed']);
    });

    test('a reload in mid-run keeps the turn and the draft, and sends nothing', async ({ page }) => {
      const demo = await openDemo(page, { mode });
      await demo.toggle('Pause');
      await demo.send('Take your time');
      await expectTurns(demo, 'running');
      await demo.box.fill('Half a thought');

      await page.reload();
      await expectTurns(demo, 'running');
      await expect(demo.box).toHaveValue('Half a thought');
      await expect(demo.sendButton).toHaveAttribute('aria-disabled', 'true');

      await demo.toggle('Pause', false);
      await expectTurns(demo, 'completed');
      await expect(demo.questions).toHaveText(['Take your time']);
      expect(await demo.serverSends()).toEqual(['Take your time: completed']);
    });
  });
}

test('a lost request ends unknown, and is sent again only when the person asks', async ({ page }) => {
  const demo = await openDemo(page, { patienceMs: '2000' });
  await demo.toggle('Lost request');
  await demo.send('Anyone there?');
  await expectTurns(demo, 'unknown');
  await expect(demo.turns).toContainText("We can't tell whether your message arrived.");
  expect(await demo.serverSends()).toEqual(['Anyone there?: lost']);

  const again = page.getByRole('button', { name: 'Send again' });
  await expect(again).toHaveAccessibleDescription(/twice/);
  await again.click();
  await expectTurns(demo, 'unknown', 'completed');
  await expect(demo.replies).toHaveCount(1);
  expect(await demo.serverSends()).toEqual(['Anyone there?: lost', 'Anyone there?: completed']);
});
