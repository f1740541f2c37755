import { expect, test } from '@playwright/test';
import { expectTurns, openDemo } from './demo-page.ts';

const expectCards = (page, ...states) =>
  expect
    .poll(() => page.locator('[data-tool]').evaluateAll((all) => all.map((card) => card.dataset.toolState)))
    .toEqual(states);

for (const mode of ['async', 'sync']) {
  test(`two rounds of tools, with a reload before the approval, run each handler once in ${mode} mode`, async ({
    page,
  }) => {
    const lines = [];
    page.on('console', (line) => ['info', 'error'].includes(line.type()) && lines.push(line.text()));
    const ran = () => lines.filter((line) => !line.includes('React DevTools')).sort();
    const demo = await openDemo(page, { mode });
    await demo.button('Book a table for two').click();
    await expectCards(page, 'completed', 'completed', 'needs-approval');

    await page.reload();
    await expectCards(page, 'completed', 'completed', 'needs-approval');
    await expectTurns(demo, 'needs-action');
    await expect(page.getByRole('group', { name: 'Book the table' })).toContainText(
      'A table for 2, tonight at 19:30',
    );
    expect(ran()).toEqual(['Tool ran: find_tables', 'Tool ran: get_time_zone']);

    await demo.button('Approve').click();
    await expectTurns(demo, 'completed');
    await expectCards(page, 'completed', 'completed', 'completed');
    await expect(demo.replies.last()).toContainText('book_table: {"booked":"19:30"}');
    expect(ran()).toEqual(['Tool ran: book_table', 'Tool ran: find_tables', 'Tool ran: get_time_zone']);
    expect(await demo.serverSends()).toEqual(['Book a table for two: completed']);
  });
}

test("a server's tool is denied with a reason, and runs only once it is approved", async ({ page }) => {
  const demo = await openDemo(page);
  await demo.button('Refund my order').click();
  await page.getByRole('textbox', { name: /Reason for denying/ }).fill('Wrong order');
  await demo.button('Deny').click();
  await expectTurns(demo, 'completed');
  await expect(demo.replies.last()).toContainText('refund_order: {"error":"Wrong order"}');

  await demo.send('Refund my order');
  await demo.button('Approve').click();
  await expectTurns(demo, 'completed', 'completed');
  await expect(demo.replies.last()).toContainText('refund_order: {"refunded":"$49"}');
  await expectCards(page, 'denied', 'completed');
});

test("what the person puts in a tool's form reaches the agent", async ({ page }) => {
  const demo = await openDemo(page);
  await demo.button('Send me a sample').click();
  await page.getByLabel('Street').pressSequentially('1 Quay');
  await page.getByLabel('City').fill('Cork');
  await demo.button('Use this address').click();
  await expectTurns(demo, 'completed');
  await expect(demo.replies.last()).toContainText('{"street":"1 Quay","city":"Cork"}');
  await expect(page.getByLabel('Street')).toHaveCount(0);
});

test("the page's context reaches the agent and stays out of the bubble, also after a reload", async ({
  page,
}) => {
  const demo = await openDemo(page);
  await demo.button('Which page am I on?').click();
  await expectTurns(demo, 'completed');
  await expect(demo.questions).toHaveText(['Which page am I on?']);
  await page.reload();
  await expect(demo.replies).toContainText(['{"page":"Turnwise demo","mode":"async","policy":"reject"}']);
  await expect(demo.questions).toHaveText(['Which page am I on?']);
});
