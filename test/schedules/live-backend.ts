import { BackendError } from 'turnwise';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const STATUSES = { starting: 'queued', incomplete: 'completed' };
export const isGoing = ({ outcome }) => ['queued', 'starting', 'running', 'needs-action'].includes(outcome);
/** A send that was turned away has no run, even if it was given an id. */
export const hasRun = ({ outcome }) => !['lost', 'refused', 'ignored'].includes(outcome);
const reportOf = ({ runId, outcome }) => ({ runId, status: STATUSES[outcome] ?? outcome });
const replyId = (runId) => `reply-of-${runId}`;

/** Adds run look-up and streams to a backend, from the simulator's records. Each list of faults is met in a cycle. */
export function createLiveBackend(sim, faults, note) {
  const runs = new Map();
  const counts = { lookUps: 0, streams: 0 };
  const nextFault = (kind) => faults?.[kind][counts[kind]++ % faults[kind].length];
  const sendOf = (runId) => sim.sends.find((send) => send.runId === runId && hasRun(send));
  const runOf = (runId) =>
    runs.get(runId) ?? runs.set(runId, { deltas: [], texts: new Map(), listeners: new Set() }).get(runId);

  function write(run, messageId, text) {
    run.deltas.push({ messageId, text });
    run.texts.set(messageId, (run.texts.get(messageId) ?? '') + text);
    run.listeners.forEach((listener) => listener());
  }

  /** Writes what a run says with its tool calls, then its reply word by word. */
  async function speak(send, { rounds = [], durationMs = 1_000 }, reply) {
    const run = runOf(send.runId);
    const words = reply.match(/\S+\s*/g);
    const said = new Set();
    while (isGoing(send) && words.length) {
      await sleep(send.outcome === 'running' ? Math.max(durationMs / 6, 40) : 400);
      const stored = said.size < rounds.length ? sim.inspect(send.conversationKey).messages : [];
      for (const { generatedBy, toolCalls, messageId, content } of stored) {
        if (generatedBy !== send.runId || !toolCalls || said.has(messageId)) continue;
        said.add(messageId);
        if (content) write(run, messageId, content[0].content);
      }
      if (send.outcome === 'running' && said.size === rounds.length)
        write(run, replyId(send.runId), words.shift());
    }
  }

  async function lookUp(find) {
    const fault = nextFault('lookUps');
    if (fault) note(`look-up ${fault}`);
    if (fault === 'fails') throw new TypeError('Failed to fetch');
    const send = fault === 'finds nothing' ? undefined : find();
    const report = send && reportOf(send);
    if (fault === 'is slow' || fault === 'is too slow') await sleep(fault === 'is slow' ? 1_200 : 5_000);
    return report;
  }

  function streamRun(open, runId, { signal, onText }) {
    const fault = nextFault('streams');
    if (fault) note(`stream ${fault}`);
    if (fault === 'is refused') return Promise.reject(new BackendError('denied', 'No streams.'));
    const run = runOf(runId);
    const stream = { runId };
    // A stream that breaks gives a varying number of pieces first, often fewer than the one before it.
    const limit = fault && fault !== 'lags' ? (counts.streams * 3) % 4 : Infinity;
    let at = 0;
    let wake;
    const listener = () => wake?.();
    const unsubscribe = sim.subscribe(listener);
    run.listeners.add(listener);
    open.add(stream);
    signal.addEventListener('abort', () => (open.delete(stream), listener()));
    if (run.deltas.length) note('late join');

    async function flow() {
      while (!signal.aborted) {
        const send = sendOf(runId);
        if (at < Math.min(limit, run.deltas.length)) {
          onText(run.deltas[at++]);
          if (fault === 'lags') await sleep(200);
        } else if (fault !== 'hangs' && (at === limit || !send || !isGoing(send))) {
          run.streamEnded = true;
          if (fault === 'is cut') throw new TypeError('terminated');
          return;
        } else await new Promise((resolve) => (wake = resolve));
      }
      throw signal.reason;
    }
    return flow().finally(() => (unsubscribe(), run.listeners.delete(listener), open.delete(stream)));
  }

  /** Tags questions with their turns, and gives each reply the id that it was streamed under. */
  function label(message) {
    if (message.role === 'user')
      return { ...message, turnId: sim.sends.find((send) => send.questionId === message.id)?.turnId };
    const isReply = message.role === 'assistant' && !message.parts.some(({ type }) => type === 'tool-call');
    return isReply ? { ...message, id: replyId(message.runId) } : message;
  }

  return {
    runs,
    clearFaults: () => (faults = undefined),

    /** Is told of each script as its run is launched, and gives the run words of its own. */
    launch(key, script) {
      const waiting = sim.sends.filter(
        (send) => send.conversationKey === key && send.runId && !runs.get(send.runId)?.launched,
      );
      const send =
        waiting.find(({ outcome }) => outcome === 'lost') ??
        waiting.find(({ outcome }) => outcome === 'queued');
      runOf(send.runId).launched = true;
      const text = script.reply ?? `Half of it, from ${send.runId}`;
      if (script.reply !== null) queueMicrotask(() => void speak(send, script, text));
      return script.status || script.reply === null ? script : { ...script, reply: text };
    },

    /** For one tab, whose streams are in `open` while they last. */
    extend(backend, open) {
      const states = new WeakMap();
      const originals = new WeakMap();
      const labelled =
        (request) =>
        async (...args) => {
          const report = await request(...args);
          return { ...report, messages: report.messages?.map(label) };
        };
      return {
        send: labelled(backend.send),
        submitToolResults: labelled(backend.submitToolResults),
        async readConversation(key, options) {
          const previous = options.previous && originals.get(options.previous);
          const state = await backend.readConversation(key, { ...options, previous });
          if (!states.has(state)) states.set(state, { ...state, messages: state.messages.map(label) });
          originals.set(states.get(state), state);
          return states.get(state);
        },
        readRun: async (key, runId) =>
          (await lookUp(() => sendOf(runId))) ?? Promise.reject(new Error('No such run')),
        findRun: (key, turnId) =>
          lookUp(() => sim.sends.findLast((send) => send.turnId === turnId && hasRun(send))),
        streamRun: (key, runId, options) => streamRun(open, runId, options),
      };
    },
  };
}
