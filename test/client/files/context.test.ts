import { expect, test } from 'vitest';
import { pass, setUp } from '../../support/chat.ts';
import { contentsOf, desk } from './desk.ts';

const wrapped = (text) => `<turnwise-context>\n${text}\n</turnwise-context>`;

test.each([
  ['text', () => 'Red shoes', ['Look', wrapped('Red shoes')]],
  ['a promised object', async () => ({ sku: 7 }), ['Look', wrapped('{"sku":7}')]],
  ['nothing', () => null, ['Look']],
])('context that is %s goes with the question and never shows', async (_, context, sent) => {
  const t = await desk({ context, sim: { agent: () => ({ reply: 'Yes' }) } });
  const asked = new Set();
  t.client.subscribe(() =>
    t.now().exchanges.forEach(({ question }) => asked.add(JSON.stringify(question.parts))),
  );
  await t.sendDraft();
  expect(contentsOf(t.wire()[0])).toEqual(sent);
  expect([...asked]).toEqual(['[{"type":"text","text":"Look"}]']);
  t.close();
  const elsewhere = t.open({ storage: 'memory' });
  await pass();
  expect(elsewhere.shown()).toEqual(['Look', 'Yes']);
});

test.each(['Red shoes', ''])(
  '"Send again" reuses the context "%s" after a reload on another page',
  async (page) => {
    const first = await desk({ context: () => page });
    first.sim.inject({ type: 'http', status: 400, operation: 'send' });
    await first.sendDraft();
    page = 'Blue hats';
    const t = await first.reload();
    await t.sendAgain();
    expect(t.wire()[1]).toEqual(t.wire()[0]);
    await t.sendDraft();
    expect(contentsOf(t.wire()[2])[1]).toBe(wrapped('Blue hats'));
  },
);

test.each([
  ['throws', () => JSON.parse('{')],
  ['never answers', () => new Promise(() => {})],
  ['cannot be written as JSON', () => ({ id: 1n })],
])('when context %s nothing is sent, the text stays, and "Send again" asks afresh', async (_, capture) => {
  const t = await setUp({ context: () => capture() });
  await t.send('Hi', 16_000);
  expect(t.turn()).toMatchObject({ status: 'not-sent', detail: expect.stringContaining('context() failed') });
  expect([t.sends(), t.shown()]).toEqual([0, ['Hi']]);
  capture = () => 'Mended';
  void t.client.sendAgain(t.turn().id);
  await pass(5000);
  expect(contentsOf(t.requests('send-message')[0].body)).toEqual(['Hi', wrapped('Mended')]);
});

test.each([
  wrapped('Typed'),
  `\n${wrapped('Typed')}`,
  `\u2060${wrapped('Typed')}`,
  '<turnwise-file name="a">\nb',
])('typed text that looks like an envelope stays as typed: %j', async (text) => {
  const t = await desk();
  await t.sendDraft(text);
  expect(contentsOf(t.wire()[0])[0].trim()).not.toMatch(/^</);
  expect(t.now().exchanges).toMatchObject([
    { pending: false, question: { parts: [{ type: 'text', text }] } },
  ]);
});
