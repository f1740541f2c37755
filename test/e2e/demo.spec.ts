import { expect, test } from '@playwright/test';
import { expectTurns, openDemo } from './demo-page.ts';

for (const [button, server, kit] of [
  ['Repeated request', /^completed\s*refused$/, 'completed'],
  ['HTTP 429', 'refused', 'not-sent'],
  ['HTTP 502', 'completed', 'completed'],
  ['HTML page with 200', 'lost', 'unknown'],
  ['Fails', 'failed', 'failed'],
  ['Cut off', 'incomplete', 'incomplete'],
  ['Empty', 'incomplete', 'incomplete'],
  ['Times out', 'timed-out', 'timed-out'],
]) {
  test(`after "${button}" the panel shows the server's outcome beside ${kit}`, async ({ page }) => {
    const demo = await openDemo(page, kit === 'unknown' ? { patienceMs: '2000' } : {});
    await demo.toggle(button);
    await demo.send('Hello');
    await expectTurns(demo, kit);
    await expect(page.getByRole('cell')).toHaveText([server, new RegExp(`^${kit}`)]);
    await expect(page.getByRole('button', { pressed: true })).toHaveCount(0);
  });
}

test('a person whose simulator is gone gets a fresh chat that works', async ({ page }) => {
  const demo = await openDemo(page);
  await demo.send('Before');
  await expectTurns(demo, 'completed');

  // As after a restart: the server does not know this browser, which still has its saved turns.
  await page.evaluate(() => localStorage.setItem('turnwise-demo:browser', crypto.randomUUID()));
  await page.reload();
  await demo.send('After');
  await expect(demo.questions).toHaveText(['After']);
  await expectTurns(demo, 'completed');
});
