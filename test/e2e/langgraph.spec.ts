import { expect } from '@playwright/test';
import { langgraph } from '../../src/backends/langgraph/index.ts';
import { expectTurns, openDemo } from './demo-page.ts';
import { listen, tag } from './host-site.ts';
import { startCommand, test } from './langgraph-rig.ts';

// In order and in one worker, so that they share one server.
test.describe.configure({ mode: 'default' });

const upTo = (last) =>
  'I am a script on a real LangGraph server, not a model. I will count slowly: ' +
  Array.from({ length: last }, (_, index) => index + 1).join(', ');
const WHOLE = `${upTo(30)}. Done.`;

const expectPreview = (chat, last, state = 'live') =>
  expect(
    chat.replies
      .and(chat.turns.locator(`[data-preview=${state}]`))
      .locator('p')
      .first(),
  ).toHaveText(`${upTo(last)},`);

/** Leaves the run at its first gate, with its text on screen. */
async function startCounting(page, demoUrl, settings) {
  const demo = await openDemo(page, settings, demoUrl);
  await demo.send('Count slowly');
  await expectPreview(demo, 10);
  return demo;
}

async function finishCounting(chat, rig) {
  rig.server.carryOn();
  await expectPreview(chat, 20);
  await expectTurns(chat, 'running');
  rig.server.carryOn();
  await expectTurns(chat, 'completed');
  await expect(chat.replies.locator('p')).toHaveText([WHOLE]);
  await expect(chat.replies).not.toHaveAttribute('data-preview');
  expect(await rig.runs()).toEqual(['success']);
}

test('a send whose response is lost completes, as one run', async ({ page, rig, demoUrl }) => {
  const demo = await openDemo(page, {}, demoUrl);
  // Once an answer has begun, Chromium does not repeat the request.
  rig.instead.runs = (socket) =>
    socket.end('HTTP/1.1 200 OK\r\nAccess-Control-Allow-Origin: *\r\nContent-Length: 99\r\n\r\n{');
  const lost = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/runs'));
  await demo.send('Hello');
  await lost;
  await expectTurns(demo, 'completed');
  await expect(demo.questions).toHaveText(['Hello']);
  await expect(demo.replies).toHaveText([/You said: “Hello”/]);
  expect(await rig.runs()).toEqual(['success']);
});

test('a stream that is cut is joined again, and its text only grows', async ({
  page,
  rig,
  demoUrl,
  seen,
}) => {
  const demo = await startCounting(page, demoUrl);
  const { joins } = rig;
  rig.cutStreams();
  await expect.poll(() => rig.joins).toBeGreaterThan(joins);
  await finishCounting(demo, rig);
  const texts = await seen('texts');
  expect(texts).toEqual(expect.arrayContaining([`${upTo(10)},`, `${upTo(20)},`, WHOLE]));
  expect(texts.filter((text, index) => !text.startsWith(texts[index - 1] ?? ''))).toEqual([]);
});

test('a reload in mid-stream brings the text back and follows the rest', async ({
  page,
  rig,
  demoUrl,
  seen,
}) => {
  const demo = await startCounting(page, demoUrl);
  await page.reload();
  await expectPreview(demo, 10);
  await finishCounting(demo, rig);
  expect((await seen('texts')).filter((text) => !WHOLE.startsWith(text))).toEqual([]);
});

test('a reply that outgrows the window is followed to its end', async ({ page, rig, demoUrl }) => {
  await page.setViewportSize({ width: 260, height: 380 });
  // Reads wait until text has streamed, so that news of the turn comes in mid-reply.
  const streamed = page.locator('[data-preview]', { hasText: '10,' }).waitFor();
  rig.before.runs = () => page.route('**/state', (route) => streamed.then(() => route.continue()));
  const demo = await startCounting(page, demoUrl);
  await expectTurns(demo, 'running');
  await finishCounting(demo, rig);
  await expect(demo.replies.getByRole('button').first()).toBeInViewport();
});

test('Stop cancels the run, and marks its text as a preview', async ({ page, rig, demoUrl }) => {
  const demo = await startCounting(page, demoUrl);
  await demo.button('Stop').click();
  await expectTurns(demo, 'cancelled');
  await expectPreview(demo, 10, 'stalled');
  expect(await rig.runs()).toEqual(['interrupted']);
});

test('a Stop that comes too late leaves the turn completed', async ({ page, rig, demoUrl, seen }) => {
  const demo = await startCounting(page, demoUrl);
  rig.server.carryOn();
  await expectPreview(demo, 20);
  rig.before.cancel = async () => {
    rig.server.carryOn();
    await expect.poll(rig.runs).toEqual(['success']);
  };
  const answered = page.waitForResponse((response) => response.url().endsWith('/cancel'));
  await demo.button('Stop').click();
  await answered;
  await expectTurns(demo, 'completed');
  await expect(demo.replies.locator('p')).toHaveText([WHOLE]);
  expect(await seen('statuses')).not.toContain('cancelled');
  expect(await rig.runs()).toEqual(['success']);
});

test('a graph that throws fails the turn, with its error', async ({ page, rig, demoUrl, seen }) => {
  const demo = await openDemo(page, {}, demoUrl);
  await demo.send('Throw an error');
  await expectTurns(demo, 'failed');
  await demo.turns.getByText('Details').click();
  await expect(demo.turns.getByText('The script threw this error')).toBeVisible();
  expect(await seen('statuses')).not.toContain('completed');
  expect(await rig.runs()).toEqual(['error']);
});

test('an interrupt is never shown as completed, and its approval ends the turn', async ({
  page,
  rig,
  demoUrl,
  seen,
}) => {
  const demo = await openDemo(page, {}, demoUrl);
  await demo.send('Refund my order');
  await expectTurns(demo, 'needs-action');
  expect(await rig.runs()).toEqual(['success']);
  await page.reload();
  await expect(page.locator('[data-tool-state=needs-approval]')).toContainText('A-1042');
  expect(await seen('statuses')).not.toContain('completed');

  await demo.button('Approve').click();
  await expectTurns(demo, 'completed');
  await expect(demo.replies.last()).toContainText('Refunded A-1042');
  const statuses = await seen('statuses');
  expect(statuses.indexOf('completed')).toBe(statuses.length - 1);
  expect(await rig.runs()).toEqual(['success', 'success']);
});

test('a read that an answer overtakes gives the next question to the run that asked it', async ({ rig }) => {
  const call = { signal: new AbortController().signal };
  const options = { baseUrl: rig.url, assistantId: 'agent' };
  const backend = langgraph(options);
  const { key } = await backend.createConversation({ title: 'Table', ...call });
  const { runId } = await backend.send(key, { turnId: 'turn', text: 'Book', policy: 'reject' }, call);
  await expect.poll(rig.runs).toEqual(['success']);
  const callId = (await backend.readConversation(key, call)).activeRun.pending[0].id;

  let resumed;
  async function overtaken(url, init) {
    if (url.endsWith('/state') && !resumed) {
      resumed = await backend.decide(key, { runId, callId, approved: true, text: 'Friday' }, call);
      await expect.poll(rig.runs).toEqual(['success', 'success']);
    }
    return fetch(url, init);
  }
  const { activeRun } = await langgraph({ ...options, fetch: overtaken }).readConversation(key, call);
  expect(activeRun).toMatchObject({
    id: resumed.runId,
    pending: [{ arguments: { question: 'For how many people?' } }],
  });
});

test.describe('the widget', () => {
  const isChunk = (request) => /\/chunks\/langgraph-/.test(request.url());
  const graphTag = (rig) =>
    `<turnwise-chat backend="langgraph" assistant-id="agent" base-url="${rig.url}/" patience-ms="60000"></turnwise-chat>`;

  test('takes commands before its backend has loaded, and resumes on the next page', async ({
    page,
    site,
    chat,
    rig,
  }) => {
    const held = new Promise((resolve) => void page.route('**/chunks/langgraph-*', resolve, { times: 1 }));
    await page.goto(site.page(graphTag(rig)));
    const sent = chat.call('send', 'Count slowly');
    const route = await held;
    await chat.element.evaluate((element) => void element.prefill('Next'));
    await route.continue();
    expect(await sent).toEqual({ turnId: expect.any(String) });
    await expect(chat.box).toHaveValue('Next');
    await expectPreview(chat, 10);

    // Closed, so only the loader's look at storage can bring the chat back.
    await chat.call('close');
    await Promise.all([page.waitForRequest(/\/stream$/), page.reload()]);
    await chat.launcher.click();
    await expectPreview(chat, 10);
    await finishCounting(chat, rig);
  });

  test('fetches this backend only once it is chosen', async ({ page, site, chat, rig }) => {
    const chunks = [];
    page.on('request', (request) => isChunk(request) && chunks.push(request));
    await page.goto(site.page(tag('mode="inline"')));
    await chat.send('Hello');
    await expectTurns(chat, 'completed');
    expect(chunks).toHaveLength(0);

    await chat.set({ backend: 'langgraph', 'assistant-id': 'agent', 'base-url': rig.url });
    await chat.call('send', 'Again');
    await expect(chat.replies).toHaveText([/real LangGraph server.*Again/]);
    expect(chunks).toHaveLength(1);
    expect(site.sent()).toEqual(['Hello']);
  });

  test('says so if this backend cannot be loaded', async ({ page, site, chat, rig }) => {
    await page.route('**/chunks/langgraph-*', (route) => route.abort());
    await page.goto(site.page(graphTag(rig)));
    await chat.launcher.click();
    await expect(page.getByRole('alert')).toHaveText("The chat couldn't be loaded.");
    expect(await chat.call('send', 'Hello')).toEqual({ held: 'unavailable' });
  });
});

test('a server that is killed in mid-run leaves the turn unknown', async ({ page, rig, demoUrl, seen }) => {
  const demo = await startCounting(page, demoUrl, { patienceMs: '2000' });
  await rig.server.kill();
  try {
    await expectTurns(demo, 'unknown');
    await expectPreview(demo, 10, 'stalled');
    expect((await seen('statuses')).join()).not.toMatch(/completed|failed|cancelled/);
  } finally {
    await rig.restart();
  }
});

test('the start command serves the scripted graph, and stops it on exit', async ({ page }) => {
  const { urls, stop } = await startCommand();
  try {
    const demo = await openDemo(page, {}, urls[0]);
    await demo.button('Book a table').click();
    for (const [question, answer] of [
      ['For which day?', 'Friday'],
      ['For how many people?', 'two'],
    ]) {
      const card = page.getByRole('group', { name: 'Question' }).filter({ hasText: question });
      await card.getByRole('textbox').fill(answer);
      await card.getByRole('button', { name: 'Answer' }).click();
    }
    await expectTurns(demo, 'completed');
    await expect(demo.replies.last()).toContainText('Booked for Friday, for two');
    expect((await fetch(`${urls[1]}/ok`)).status).toBe(200);
  } finally {
    await stop();
  }
  await expect(fetch(`${urls[1]}/ok`)).rejects.toThrow('fetch failed');
});

test('the start command says when LANGGRAPH_URL cannot be reached', async () => {
  const broken = await listen((request) => request.socket.destroy());
  const { code, said } = await (await startCommand({ LANGGRAPH_URL: broken.url })).stop();
  broken.stop();
  expect(code).toBe(1);
  expect(said).toContain('LANGGRAPH_URL cannot be reached');
  expect(said).toContain(broken.url);
});
