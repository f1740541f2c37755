import { fireEvent } from '@testing-library/react';
import { expect, onTestFinished, test } from 'vitest';
import { KEY, LOST_REQUEST, LOST_RESPONSE, READS_FAIL } from '../../support/chat.ts';
import { button, renderChat, say, seen, wait } from '../../support/page.tsx';

/** Collects every line that is added to the live region, as a screen reader would. */
function listen() {
  const heard = [];
  const observer = new MutationObserver((changes) =>
    heard.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent))),
  );
  observer.observe(document.querySelector('[aria-live]'), { childList: true, subtree: true });
  onTestFinished(() => observer.disconnect());
  return heard;
}

/** React draws once for each wait, so time passes in steps. */
async function seconds(count) {
  for (let second = 0; second < count; second++) await wait(1000);
}

test('of a history, ten unchanged reads and one reply, only the reply is announced, once', async () => {
  const t = await renderChat();
  const heard = listen();
  const history = [
    { role: 'user', text: 'Old' },
    { role: 'assistant', text: 'Old reply' },
  ];
  const key = t.sim.createConversation({ history });
  t.update({ conversationKey: key });
  await seconds(200);
  expect(t.reads()).toBeGreaterThan(10);
  t.sim.script({ reply: '**New** [reply](https://example.com)' });
  await say('Hi');
  await seconds(60);
  expect(heard).toEqual(['Assistant: New reply']);
});

test.each([0, 2000])('the first reply of a new conversation is announced, after %i ms', async (runMs) => {
  await renderChat({ conversationKey: undefined, sim: { runMs } });
  const heard = listen();
  await say('Hi');
  await seconds(10);
  expect(heard).toEqual(['Assistant: re: Hi']);
});

test('each change of outcome is announced once', async () => {
  (await renderChat()).sim.inject(LOST_REQUEST);
  const heard = listen();
  await say('Hi');
  await seconds(90);
  fireEvent.click(button('Check again'));
  await seconds(30);
  expect(heard).toEqual([
    'Checking whether your message arrived…',
    "We can't tell whether your message arrived.",
    'Checked just now. Nothing has changed.',
  ]);
});

test('a reply that ends a doubt is announced', async () => {
  (await renderChat({ sim: { startDelayMs: 2000, runMs: 0 } })).sim.inject(LOST_RESPONSE);
  const heard = listen();
  await say('Hi');
  await seconds(30);
  expect(heard).toEqual([
    'Checking whether your message arrived…',
    'Assistant: re: Hi',
    'The reply is complete.',
  ]);
});

test.each(['own', 'other'])('a cut-off reply to an %s question is said to be so, once', async (whose) => {
  const { sim } = await renderChat();
  const heard = listen();
  const script = { reply: 'Half', finishReason: 'length' };
  if (whose === 'other') sim.sendAsOtherClient(KEY, 'Hi', script);
  else await (sim.script(script), say('Hi'));
  await seconds(60);
  expect(heard).toEqual(['Assistant: Half', 'This reply was cut off.']);
});

test('losing contact and regaining it are each announced once', async () => {
  const { sim } = await renderChat();
  const heard = listen();
  sim.inject(READS_FAIL);
  await seconds(120);
  sim.clearFaults();
  await seconds(120);
  expect(heard).toEqual(["Reconnecting: we couldn't reach the chat service.", 'Connected again.']);
});

/** A backend whose sequences are indexes, as a graph's are. A name that starts with "Q" is a question. */
async function showGraph(histories) {
  const readConversation = async (key) => ({
    messages: histories[key].map((name, index) => ({
      id: name,
      sequence: String(index),
      role: name.startsWith('Q') ? 'user' : 'assistant',
      parts: [{ type: 'text', text: name }],
    })),
  });
  const page = await renderChat({ backend: { id: 'graph', readConversation }, conversationKey: 'one' });
  async function read(names) {
    histories.one = names;
    await seconds(40);
  }
  return { ...page, read, heard: listen() };
}

test('each reply is announced once while a graph trims its history', async () => {
  const { read, heard } = await showGraph({ one: ['Q1', 'A1', 'Q2', 'A2'] });
  await read(['Q2', 'A2', 'Q3', 'A3']);
  await read(['Q4', 'A4']);
  await read(['Q4', 'A4', 'Q5', 'A5']);
  expect(heard).toEqual(['Assistant: A3', 'Assistant: A4', 'Assistant: A5']);
});

test('old replies are not announced when they come back, or appear above the known ones', async () => {
  const { read, heard } = await showGraph({ one: ['Q1', 'A1', 'Q2', 'A2'] });
  await read(['Q2', 'A2']);
  await read(['Q1', 'A1']);
  await read(['Q0', 'A0', 'Q1', 'A1', 'Q2', 'A2', 'Q3', 'A3']);
  expect(heard).toEqual(['Assistant: A3']);
});

test('a switch of conversation announces nothing, either way', async () => {
  const { update, heard } = await showGraph({ one: ['Q1', 'A1'], two: ['Q2', 'A2', 'Q3', 'A3'] });
  for (const [conversationKey, reply] of [
    ['two', 'A3'],
    ['one', 'A1'],
  ]) {
    update({ conversationKey });
    await seconds(5);
    expect(seen(reply)).toBeVisible();
  }
  expect(heard).toEqual([]);
});
