import { expect, test } from '@playwright/test';
import { expectTurns, openDemo } from './demo-page.ts';

test('the list starts, renames, deletes and opens conversations, and a reload keeps the changes', async ({
  page,
}) => {
  const demo = await openDemo(page);
  const openList = () => page.getByRole('button', { name: /^Conversations/ }).click();
  const entries = page.getByRole('navigation', { name: 'Conversations' }).getByRole('listitem');
  await demo.send('First');
  await expectTurns(demo, 'completed');
  await openList();
  await demo.button('New conversation').click();
  await demo.send('Second');
  await expect(demo.replies).toContainText(['Second']);
  await expectTurns(demo, 'completed');

  await openList();
  await expect(entries).toHaveText(['Second', 'First']);
  await demo.button('Rename First').click();
  await page.getByLabel('Conversation name').fill('Renamed');
  await demo.button('Save').click();
  await expect(entries).toHaveText(['Second', 'Renamed']);
  await demo.button('Delete Second').click();
  await demo.button('Delete').click();
  await expect(entries).toHaveText(['Renamed']);

  await page.reload();
  await openList();
  await expect(page.getByText('Loading conversations…')).toHaveCount(0);
  await expect(entries).toHaveText(['Renamed']);
  await demo.button('Renamed').click();
  await expect(demo.questions).toHaveText(['First']);
});
