import { expect, test } from '@playwright/test';
import { expectTurns, openDemo } from './demo-page.ts';

const PDF = { name: 'report.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.7 and no more') };
const attach = (page, ...files) => page.locator('input[type=file]').setInputFiles(files);

test('a picture, a text file and an upload all reach the agent', async ({ page }) => {
  const demo = await openDemo(page);
  const picture = { name: 'box.png', mimeType: 'image/png', buffer: await demo.box.screenshot() };
  await demo.toggle('Pause');
  await attach(
    page,
    picture,
    { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Buy milk') },
    PDF,
  );
  await expect(page.getByRole('progressbar', { name: 'Preparing report.pdf…' })).toBeVisible();
  await demo.toggle('Pause', false);
  await demo.send('Three files');
  await expectTurns(demo, 'completed');
  await expect(demo.replies).toContainText([
    /picture "box.png".*"notes.txt": “Buy milk”.*stored file "report.pdf"/s,
  ]);
});

test('a failed upload holds the send, and going without it marks the reply, also after a reload', async ({
  page,
}) => {
  const demo = await openDemo(page);
  await demo.toggle('Upload fails');
  await attach(page, PDF);
  await expect(page.getByRole('list', { name: 'Attached files' })).toContainText(
    "report.pdf couldn't be uploaded.",
  );
  await demo.box.fill('Sum this up');
  await demo.box.press('Enter');
  await expect(demo.sendButton).toHaveAttribute('aria-disabled', 'true');
  await expect(demo.sendButton).toHaveAccessibleDescription('Choose what to do about report.pdf first.');
  await expect(demo.box).toHaveValue('Sum this up');
  expect(await demo.serverSends()).toEqual([]);

  await demo.button('Send without it').click();
  await demo.sendButton.click();
  await expectTurns(demo, 'completed');
  await expect(demo.replies).toContainText(['I was told that "report.pdf" is missing.']);
  await expect(demo.turns).toContainText('Answered without report.pdf.');
  await page.reload();
  await expect(demo.turns).toContainText('Answered without report.pdf.');
  expect(await demo.serverSends()).toEqual(['Sum this up: completed']);
});

test('a stored file that the server cannot resolve fails the run', async ({ page }) => {
  const demo = await openDemo(page);
  await demo.toggle('Stored file vanishes');
  await attach(page, PDF);
  await demo.send('Sum this up');
  await expectTurns(demo, 'failed');
  await expect(demo.questions).toContainText(['report.pdf']);
  await expect(demo.replies).toHaveCount(0);
  expect(await demo.serverSends()).toEqual(['Sum this up: failed']);
});
