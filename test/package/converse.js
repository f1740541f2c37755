import assert from 'node:assert/strict';
import { chromium, expect as expectSoon } from '@playwright/test';
import { findChromium } from '../../scripts/chromium.js';

const expect = expectSoon.configure({ timeout: 30_000 });

async function ask(chat, question) {
  await expect(chat.locator('.turnwise-welcome')).toBeVisible();
  await chat.getByRole('textbox').fill(question);
  await chat.getByRole('button', { name: 'Send' }).click();
  await expect(chat.locator('[data-turn-status=completed] strong')).toHaveText(question);
  await expect(chat.locator('pre')).toContainText('const answer = 42;');
}

/** A bundler may rewrite `light-dark()`, after which only some ways of choosing a theme work. */
async function checkThemes(page, chat) {
  const surface = chat.locator('.turnwise-root');
  const BACKGROUNDS = { light: 'rgb(255, 255, 255)', dark: 'rgb(22, 23, 27)' };
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await expect(surface).toHaveCSS('background-color', BACKGROUNDS[colorScheme]);
  }
  await surface.evaluate((element) => (element.dataset.theme = 'dark'));
  await expect(surface).toHaveCSS('background-color', BACKGROUNDS.dark);
}

/** Holds a conversation with the chat at `url`, and with its `<turnwise-chat>` if it is said to have one. */
export async function converse(url, { element }) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (line) => ['error', 'warning'].includes(line.type()) && problems.push(line.text()));
    await page.goto(url);

    const chat = page.locator('#root');
    await ask(chat, 'Is it installed?');
    await page.reload();
    await expect(chat.locator('[data-role=assistant] strong')).toHaveText('Is it installed?');
    await checkThemes(page, chat);

    if (element) {
      const widget = page.locator('turnwise-chat');
      await widget.getByRole('button', { name: 'Open chat' }).click();
      await ask(widget, 'And the element?');
      await checkThemes(page, widget);
    }
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
  }
}
