import { render } from '@testing-library/react';
import { Chat, createChatClient } from 'turnwise';
import { createSimulator } from 'turnwise/testing';
import { travila } from 'turnwise/travila';
import { expect, onTestFinished } from 'vitest';
import { cdp } from 'vitest/browser';
import stylesheet from '../../src/styles.css?inline';

export const part = (name) => document.querySelector(`.turnwise-${name}`);
export const rect = (element) => element.getBoundingClientRect();
export const lines = (count) => Array.from({ length: count }, (_, index) => `Line ${index}`).join('\n\n');
export const exchange = (reply, more = {}) => [
  { role: 'user', text: 'A question' },
  { role: 'assistant', text: reply, ...more },
];

/** Scroll events and resize observers run once a frame, and React may draw in the next. */
export async function frames() {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

export function addStyle(css, where = 'append') {
  const style = Object.assign(document.createElement('style'), { textContent: css });
  document.head[where](style);
  onTestFinished(() => style.remove());
}

export const addKitStyle = () => addStyle(stylesheet);

export async function emulateTouch() {
  const emulate = (enabled) => cdp().send('Emulation.setTouchEmulationEnabled', { enabled });
  await emulate(true);
  onTestFinished(() => emulate(false));
  await expect.poll(() => matchMedia('(pointer: coarse)').matches).toBe(true);
}

/** A chat in a box of 360 by 500 px, in real time, against a simulator that answers at once. */
export async function stage({ history = [], styled = true, hidden = false, ...props } = {}) {
  localStorage.clear();
  sessionStorage.clear();
  if (styled) addKitStyle();
  const sim = createSimulator({ runMs: 0, agent: ({ text }) => ({ reply: `re: ${text}` }) });
  const key = sim.createConversation({ history });
  const client = createChatClient({
    backend: travila({ baseUrl: '/api', fetch: sim.fetch }),
    conversationKey: key,
  });
  const { container } = render(<Chat client={client} {...props} />);
  Object.assign(container.style, { width: '360px', height: '500px', display: hidden ? 'none' : '' });
  const until = async (find) => (await expect.poll(find, { timeout: 15_000 }).toBeTruthy(), frames());
  await until(() => part('transcript').dataset.history === 'ready');
  return {
    sim,
    key,
    client,
    container,
    until,
    /** Another device's question and its reply, which arrive in one read. */
    async receive(script) {
      sim.sendAsOtherClient(key, 'From elsewhere', script);
      await until(sim.quiet);
      const count = () => document.querySelectorAll('.turnwise-exchange').length;
      const before = count();
      await client.checkAgain();
      await until(() => count() > before);
    },
    /** Leaves a turn that was refused, with its buttons. */
    async refuse() {
      sim.inject({ type: 'http', status: 400, operation: 'send' });
      await client.send('Refused');
      await until(() => document.querySelector('[data-action=edit]'));
    },
  };
}
