import { expect, type Page } from '@playwright/test';

/** Opens the demo in a tab. Each test has its own browser context, and so its own simulator. */
export async function openDemo(page: Page, settings: Record<string, string> = {}, address = '') {
  // Patient enough that a stalled machine cannot make a turn unknown.
  await page.goto(`${address}?${new URLSearchParams({ speed: '5', patienceMs: '60000', ...settings })}`);
  const box = page.getByRole('textbox', { name: 'Message' });
  const sendButton = page.getByRole('button', { name: 'Send', exact: true });
  await box.waitFor();

  async function write(text: string) {
    await box.fill(text);
    await expect(sendButton).toHaveAttribute('aria-disabled', 'false');
  }

  return {
    page,
    box,
    sendButton,
    turns: page.locator('[data-turn-status]'),
    questions: page.locator('[data-role=user]'),
    replies: page.locator('[data-role=assistant]'),
    write,
    button: (name: string) => page.getByRole('button', { name, exact: true }),

    async send(text: string) {
      await write(text);
      await sendButton.click();
    },

    async toggle(name: string, pressed = true) {
      await page.getByRole('button', { name, exact: true, pressed: !pressed }).click();
      await page.getByRole('button', { name, exact: true, pressed }).waitFor();
    },

    /** Every send that reached the simulator, asked of it directly, as "text: outcome". */
    serverSends: () =>
      page.evaluate(async () => {
        const response = await fetch(`/api/view/${localStorage.getItem('turnwise-demo:browser')}`);
        const { sends } = await response.json();
        return sends.map(({ text, outcome }) => `${text}: ${outcome}`);
      }),
  };
}

/** Waits until the turns on screen have exactly these statuses. */
export async function expectTurns({ turns }, ...statuses: string[]) {
  const shown = () => turns.evaluateAll((all) => all.map((turn) => turn.dataset.turnStatus));
  await expect.poll(shown).toEqual(statuses);
}
