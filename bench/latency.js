import FakeTimers from '@sinonjs/fake-timers';
import { runnerImport } from 'vite';
import { alias, root } from '../scripts/entries.js';
import { figure, table } from './report.js';

const { module: kit } = await runnerImport(`${root}/bench/latency-imports.js`, {
  root,
  configFile: false,
  resolve: { alias },
});

/** Each span is sampled evenly, since one length could fall just before or just after a poll. */
const SPANS = [
  [200, 1_000],
  [1_000, 3_000],
  [3_000, 10_000],
  [10_000, 30_000],
  [60_000, 90_000],
];
const SAMPLES = 41;
const FIXED = { fastMs: 1_500, steadyMs: 1_500 };
const WAYS = [
  ['Async', 'async'],
  ['Async, fixed 1.5 s', 'async', FIXED],
  ['Sync', 'sync'],
  ['Sync, fixed 1.5 s', 'sync', FIXED],
];

const clock = FakeTimers.install({
  toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'],
});

/** Sends one question, and follows it until its reply is in the snapshot and its turn is over. */
async function turn(runMs, mode, polling) {
  const sim = kit.createSimulator({ runMs, agent: () => ({ reply: 'The answer.' }) });
  const client = kit.createChatClient({
    backend: kit.travila({ baseUrl: 'http://127.0.0.1', fetch: sim.fetch, mode }),
    conversationKey: sim.createConversation(),
    storage: 'memory',
    polling,
  });
  let ended, shown, requests;
  const stop = client.start();
  await clock.tickAsync(1_000);
  const earlier = sim.requests.length;
  sim.subscribe(() => sim.sends[0]?.outcome === 'completed' && (ended ??= clock.now));
  client.subscribe(() => {
    const { exchanges, turns } = client.getSnapshot();
    if (exchanges.at(-1)?.replies.at(-1)?.parts[0].text === 'The answer.') shown ??= clock.now;
    if (turns[0]?.status === 'completed') requests ??= sim.requests.length - earlier;
  });
  void client.send('A question');
  await clock.tickAsync(runMs + 5_000);
  stop();
  if ([ended, shown, requests].includes(undefined))
    throw new Error(`A ${mode} run of ${runMs} ms did not end with its reply in the snapshot.`);
  return { delay: shown - ended, requests };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const rows = [];
for (const [from, to] of SPANS) {
  const row = [`${from / 1000}–${to / 1000} s`];
  for (const [, mode, polling] of WAYS) {
    const turns = [];
    for (let n = 0; n < SAMPLES; n++)
      turns.push(await turn(Math.round(from + ((to - from) * (n + 0.5)) / SAMPLES), mode, polling));
    const delays = turns.map(({ delay }) => delay);
    const requests = mean(turns.map(({ requests }) => requests));
    row.push(`${figure(Math.round(mean(delays)))} (${figure(Math.max(...delays))}) ms, ${figure(requests)}`);
  }
  rows.push(row);
}
clock.uninstall();

console.log("Mean (worst) delay from a run's end to its reply, and mean requests per turn.\n");
console.log(table([['Run length', ...WAYS.map(([title]) => title)], ...rows]));
