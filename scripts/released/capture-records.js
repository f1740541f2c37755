// Runs a released client through each visit, and keeps what it stored and what it shows on return.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as wait } from 'node:timers/promises';
import { JSDOM } from 'jsdom';
import { startLangGraph } from '../../demo/langgraph/start.js';
import { reopen, storageOver, toolsWith, USER } from '../../test/released/reopen.js';
import { LANGGRAPH_VISITS, TRAVILA_VISITS } from './visits.js';

const BACKEND_OPTIONS = {
  travila: { baseUrl: '/api/chat' },
  langgraph: { baseUrl: 'https://shop.example/graph', assistantId: 'agent' },
};
/** Long enough for the closed tab's lease to have run out. */
const AWAY_MS = 10_000;

/** The release's exports, with its own copy of React and a page to render on. */
async function loadKit(release) {
  const { window } = new JSDOM('', { url: 'https://shop.example/', pretendToBeVisual: true });
  // Node keeps its own `fetch`, `Blob` and the like. The page supplies the rest.
  for (const name of Object.getOwnPropertyNames(window)) {
    if (!(name in globalThis)) Object.defineProperty(globalThis, name, { get: () => window[name] });
  }

  const require = createRequire(join(release.folder, 'package.json'));
  function render(element) {
    const root = require('react-dom/client').createRoot(
      document.body.appendChild(document.createElement('div')),
    );
    root.render(element);
    return () => root.unmount();
  }
  const entries = ['turnwise', 'turnwise/travila', 'turnwise/langgraph', 'turnwise/testing'];
  const modules = await Promise.all(entries.map(release.load));
  return Object.assign({ createElement: require('react').createElement, render, wait }, ...modules);
}

async function until(look) {
  for (let tries = 0; tries < 2000; tries++) {
    const found = look();
    if (found) return found;
    await wait(10);
  }
  throw new Error(`Gave up waiting for ${look}`);
}

/** Plays one visit, and gives what is in storage at its end. */
async function play(kit, backend, { options, travila, execute, run }, server) {
  const backendOptions = { ...BACKEND_OPTIONS[backend], ...travila };
  const records = new Map();
  const files = new Map();
  const client = kit.createChatClient({
    backend: kit[backend]({ ...backendOptions, fetch: server.fetch }),
    storage: storageOver(records, files),
    userId: USER,
    tools: execute && toolsWith(execute),
    polling: { fastMs: 30, steadyMs: 30, idleMs: 30 },
    ...options,
  });
  const stops = [client.start()];
  const stored = (kind) =>
    [...records].filter(([key]) => key.includes(`]:${kind}:`)).map(([, value]) => JSON.parse(value).data);
  const turns = () => client.getSnapshot().turns;
  const reaches = (status) => until(() => turns().at(-1)?.status === status && turns().at(-1));

  await run({
    ...server,
    client,
    stored,
    until,
    reaches,
    callReaches: (stage) => until(() => stored('call').find((call) => stage.test(call.stage))),
    async ask(status, text = 'Where is my order?') {
      const before = turns().length;
      void client.send(text);
      await until(() => turns().length > before);
      return reaches(status);
    },
    async openWidget() {
      stops.push(kit.render(kit.createElement(kit.ChatWidget, { client, open: true })));
      await until(() => stored('widget').length > 0);
    },
  });
  // Drafts are saved a moment after they are typed.
  await wait(600);

  const visit = {
    backend,
    options: backendOptions,
    policy: options?.policy,
    returnsAt: Date.now() + AWAY_MS,
    hasWidget: stored('widget').length > 0,
    calls: stored('call').map(({ callId, name, runId }) => ({ id: callId, name, runId })),
    records: Object.fromEntries([...records].map(([key, value]) => [key, JSON.parse(value)])),
    files: Object.fromEntries(
      await Promise.all([...files].map(async ([key, blob]) => [key, await blob.text()])),
    ),
  };
  for (const stop of stops) stop();
  return visit;
}

/** Runs `work` with the clock put forward to `time`. */
async function at(time, work) {
  const realNow = Date.now;
  const offset = time - realNow();
  Date.now = () => realNow() + offset;
  try {
    return await work();
  } finally {
    Date.now = realNow;
  }
}

async function captureTravila(kit, scenario) {
  const clock = kit.createManualClock();
  const sim = kit.createSimulator({ clock, ...scenario.sim });
  const finish = () => clock.advance(5000);
  const visit = await play(kit, 'travila', scenario, { sim, finish, fetch: sim.fetch });

  // The server goes on while the tab is closed. On return, its first answer to each read is kept and repeated.
  finish();
  const answers = {};
  async function record(url, init) {
    const operation = url.split('/').at(-1);
    if (!/^(conversation-state|list-)/.test(operation)) return new Promise(() => {});
    if (!answers[operation]) {
      const response = await sim.fetch(url, init);
      answers[operation] = { status: response.status, body: await response.json() };
    }
    return Response.json(answers[operation].body, { status: answers[operation].status });
  }
  const shown = await at(visit.returnsAt, () => reopen(kit, visit, record));
  return { name: scenario.name, ...visit, answers, shown };
}

async function captureLangGraph(kit, scenario, url) {
  // The records are kept under the address, so that must not hold this run's port.
  const proxy = (address, init) => fetch(address.replace(BACKEND_OPTIONS.langgraph.baseUrl, url), init);
  const visit = await play(kit, 'langgraph', scenario, { fetch: proxy });
  return { name: scenario.name, ...visit, shown: await at(visit.returnsAt, () => reopen(kit, visit)) };
}

export async function captureRecords(release) {
  const kit = await loadKit(release);
  const visits = [];
  for (const scenario of TRAVILA_VISITS) visits.push(await captureTravila(kit, scenario));
  const server = await startLangGraph({ paceMs: 5 });
  try {
    for (const scenario of LANGGRAPH_VISITS) visits.push(await captureLangGraph(kit, scenario, server.url));
  } finally {
    await server.kill();
  }
  return visits;
}
