import { expect, test } from '@playwright/test';
import { expectTurns, openDemo } from './demo-page.ts';

/** Opens the demo with a run that stays under way until the pause ends. */
async function openBusy(page, policy) {
  const demo = await openDemo(page, { policy });
  await demo.toggle('Pause');
  await demo.send('First');
  await expectTurns(demo, 'running');
  return demo;
}

test('Stop cancels the run and keeps what it had written', async ({ page }) => {
  const demo = await openBusy(page, 'reject');
  await demo.button('Stop').click();
  await expectTurns(demo, 'cancelled');
  await expect(demo.replies).toContainText(['I was about to']);
  await expect(demo.button('Stop')).toHaveCount(0);
  expect(await demo.serverSends()).toEqual(['First: cancelled']);
});

for (const [policy, button, meanwhile, first, last] of [
  ['interrupt', 'Interrupt and send', ['cancelled', 'running'], 'cancelled', /completed/],
  // The server neither says that it queued the message nor names its run, so nothing proves that it completed.
  ['queue', 'Queue', ['running', 'accepted'], 'completed', /checking|unknown/],
]) {
  test(`"${button}" during a reply does what it says`, async ({ page }) => {
    const demo = await openBusy(page, policy);
    await demo.box.fill('Second');
    await demo.button(button).click();
    await expectTurns(demo, ...meanwhile);
    await demo.toggle('Pause', false);
    await expect(demo.questions).toHaveText(['First', 'Second']);
    await expect(demo.replies).toHaveCount(2);
    await expect(demo.turns.last()).toHaveAttribute('data-turn-status', last);
    expect(await demo.serverSends()).toEqual([`First: ${first}`, 'Second: completed']);
  });
}

test('under the ignore policy a message is held during a reply, and keeps its text', async ({ page }) => {
  const demo = await openBusy(page, 'ignore');
  await demo.box.fill('Second');
  await demo.box.press('Enter');
  await demo.toggle('Pause', false);
  await expectTurns(demo, 'completed');
  await expect(demo.box).toHaveValue('Second');
  expect(await demo.serverSends()).toEqual(['First: completed']);
});
