import assert from 'node:assert/strict';
import { createSimulator } from 'turnwise/testing';
import { vi } from 'vitest';
import { createBrowser, quickFetch } from '../support/browser.ts';
import { checkEnd, checkShown } from './invariants.ts';

const PATIENCE_MS = 4_000;
const HISTORY = [
  { role: 'user', text: 'yes' },
  { role: 'assistant', text: 'An earlier answer', runId: 'earlier' },
];
const OPEN = ['sending', 'accepted', 'queued', 'running', 'needs-action', 'checking'];
const FITS = {
  sendAgain: ['unknown', 'not-sent', 'failed', 'incomplete'],
  dismiss: ['unknown'],
  edit: ['not-sent'],
};
const wait = (ms) => vi.advanceTimersByTimeAsync(ms);

/** Plays one schedule against two tabs of the real client, and throws at the first broken promise. */
export async function play(
  { calm, server, mode, sendWhileBusy, start, steps },
  onStatus = (status) => status,
) {
  vi.clearAllTimers();
  vi.setSystemTime(1_000_000);
  let seed = 1;
  Math.random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

  let nextScript = {};
  const sim = createSimulator({ ...server, agent: () => nextScript });
  const seeded = start === 'history' ? { history: HISTORY, lastRunStatus: 'completed' } : {};
  const conversationKey = start === 'new' ? undefined : sim.createConversation(seeded);
  const browser = createBrowser(sim, { fetch: quickFetch(sim) });
  const person = { asked: new Map(), takenBack: new Set(), calm };
  let broken;
  const guard = (check) => {
    try {
      check();
    } catch (error) {
      broken ??= error;
    }
  };

  function open() {
    const { client, close } = browser.openTab({
      travila: { mode },
      conversationKey,
      policy: server.policy,
      sendWhileBusy,
      patienceMs: PATIENCE_MS,
      sendTimeoutMs: 6_000,
      requestTimeoutMs: 3_000,
      onTurnChange: (turn) => onStatus(turn.status),
    });
    const unsubscribe = client.subscribe(() => guard(() => checkShown(sim, client.getSnapshot())));
    return { client, close: () => (unsubscribe(), close()) };
  }
  const tabs = [open(), open()];
  const keyNow = () => tabs[0].client.getSnapshot().conversationKey;

  /** `tab` may close before it answers, and then has made no turn. */
  function send(tab, text) {
    const { client } = tabs[tab];
    const mine = tabs[tab];
    client.setDraft(text);
    void client.sendDraft().then(({ turnId }) => {
      if (!tabs.includes(mine)) return;
      if (turnId) person.asked.set(turnId, text);
      else guard(() => assert.notEqual(client.getSnapshot().draft, '', 'A held send lost its text'));
    });
  }

  function act({ tab, action }) {
    const mine = tabs[tab];
    const turn = mine.client.getSnapshot().turns.findLast(({ status }) => FITS[action].includes(status));
    if (!turn) return;
    const text = person.asked.get(turn.id);
    const result = mine.client[action](turn.id);
    if (action === 'edit') {
      assert.ok(mine.client.getSnapshot().draft.includes(text), 'Editing lost the text');
      person.takenBack.add(turn.id);
    }
    void result?.then(({ turnId }) => {
      if (!turnId || !tabs.includes(mine)) return;
      person.asked.set(turnId, text);
      if (turn.status === 'not-sent') person.takenBack.add(turn.id);
    });
  }

  let others = 0;
  const moves = {
    send: ({ tab, text }) => send(tab, text),
    'send-together': ({ text }) => [0, 1].forEach((tab) => send(tab, text)),
    act,
    reload: ({ tab }) => (tabs[tab].close(), (tabs[tab] = open())),
    fault() {},
    // No client can tell its own message from the same words sent by another at that moment.
    'other-client': ({ script }) => keyNow() && sim.sendAsOtherClient(keyNow(), `Other ${++others}`, script),
    compact: ({ keep }) => keyNow() && sim.compact(keyNow(), keep),
    policy: ({ policy }) => keyNow() && sim.setPolicy(keyNow(), policy),
    cancel: () => keyNow() && sim.cancel(keyNow()),
  };

  try {
    for (const step of steps) {
      nextScript = step.script ?? nextScript;
      if (step.fault) sim.inject(step.fault);
      moves[step.type](step);
      await wait(step.pause);
      if (broken) throw broken;
    }

    sim.clearFaults();
    const isBusy = ({ client }) => client.getSnapshot().turns.some(({ status }) => OPEN.includes(status));
    // Outlasts the read with which a "Send again" begins.
    await wait(3_500);
    for (let i = 0; i < 200 && !sim.quiet(); i++) await wait(1_000);
    for (let i = 0; i < 30 && tabs.some(isBusy); i++) await wait(1_000);
    for (const { client } of tabs) void client.checkAgain();
    await wait(10);
    for (let i = 0; i < 30 && tabs.some(isBusy); i++) await wait(1_000);
    if (broken) throw broken;

    const writes = browser.writes();
    await wait(100);
    assert.ok(browser.writes() < writes + 10, 'The tabs never stop writing');

    const views = tabs.map(({ client }) => client.getSnapshot());
    for (const view of views) checkEnd(sim, view, person);
    const [first, second] = views.map(({ turns }) => turns.map(({ id, status }) => `${id} ${status}`));
    assert.deepEqual(first, second, 'The tabs disagree');
  } finally {
    for (const tab of tabs) tab.close();
    await wait(0);
  }
}
