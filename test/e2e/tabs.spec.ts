import { expect, test } from '@playwright/test';
import { expectTurns, openDemo } from './demo-page.ts';

const TEXTS = ['From the first tab', 'From the second tab'];

/** One broadcast presses Send in every tab, closer together than two clicks could. */
async function pressTogether(tabs) {
  for (const { sendButton } of tabs) {
    await sendButton.evaluate((button) => {
      window.pressed = new Promise((resolve) => {
        window.signal = new BroadcastChannel('press');
        window.signal.onmessage = () => resolve(button.click());
      });
    });
  }
  await tabs[0].page.evaluate(() => new BroadcastChannel('press').postMessage(''));
  for (const { page } of tabs) await page.evaluate(() => window.pressed);
}

for (const locks of [true, false]) {
  for (const earlier of [[], ['Hello']]) {
    const where = earlier.length ? 'an existing conversation' : 'a new conversation';
    test(`two tabs that press Send together in ${where} send once, ${locks ? 'with' : 'without'} Web Locks`, async ({
      context,
    }) => {
      if (!locks) await context.addInitScript(() => delete Navigator.prototype.locks);
      const tabs = [await openDemo(await context.newPage()), await openDemo(await context.newPage())];
      expect(await tabs[1].page.evaluate(() => 'locks' in navigator)).toBe(locks);
      const done = earlier.map(() => 'completed');
      for (const text of earlier) await tabs[0].send(text);
      for (const tab of tabs) await expectTurns(tab, ...done);

      await tabs[0].toggle('Pause');
      for (const [index, tab] of tabs.entries()) await tab.write(TEXTS[index]);
      await pressTogether(tabs);
      for (const tab of tabs) await expectTurns(tab, ...done, 'running');
      await tabs[0].toggle('Pause', false);
      for (const tab of tabs) await expectTurns(tab, ...done, 'completed');

      const winner = TEXTS.indexOf(await tabs[0].questions.last().textContent());
      const asked = [...earlier, TEXTS[winner]];
      expect(await tabs[0].serverSends()).toEqual(asked.map((text) => `${text}: completed`));
      for (const [index, tab] of tabs.entries()) {
        await expect(tab.questions).toHaveText(asked);
        await expect(tab.box).toHaveValue(index === winner ? '' : TEXTS[index]);
      }
    });
  }
}
