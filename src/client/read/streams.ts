import { lengthOf, type Streamed } from '../../core/previews.ts';
import type { TurnRecord } from '../../core/turn.ts';
import type { Services } from '../send/deliver.ts';

/** Tokens come faster than a screen can show them. */
const DRAW_EVERY_MS = 30;
/** After this many joins in a row that bring no new text, polling alone follows the run. */
const MOST_BARREN_JOINS = 5;
const NO_LIMIT_MS = 2 ** 31 - 1;

interface Stream {
  leave?: () => void;
  barren: number;
  /** It is joined again only after a read begun later than this has shown the run still going. */
  notBefore: number;
}

/** Streams the runs of the turns on screen, until the result is called. It never touches a turn. */
export function watchStreams({
  store,
  turns,
  previews,
  calls,
  reader,
  poller,
  settings,
}: Services): () => void {
  const streams = new Map<string, Stream>();

  async function join(key: string, runId: string, stream: Stream) {
    const left = new AbortController();
    const texts = new Map<string, string>();
    const shown = (): Streamed | undefined => previews.getState()[runId];
    const before = lengthOf(shown());
    let timer: ReturnType<typeof setTimeout> | undefined;

    function draw() {
      timer = void clearTimeout(timer);
      // A second join replays what is on screen already.
      if (calls.isOpen() && lengthOf(texts) > lengthOf(shown()))
        previews.setState({ [runId]: new Map(texts) });
    }

    stream.leave = () => left.abort();
    await calls
      .make(NO_LIMIT_MS, async ({ signal }) =>
        settings().backend.streamRun?.(key, runId, {
          signal: AbortSignal.any([signal, left.signal]),
          onText({ messageId, text }) {
            texts.set(messageId, (texts.get(messageId) ?? '') + text);
            timer ??= setTimeout(draw, DRAW_EVERY_MS);
          },
        }),
      )
      .catch(() => {});
    draw();
    stream.leave = undefined;
    if (left.signal.aborted || !calls.isOpen()) return;
    stream.barren = lengthOf(texts) > before ? 0 : stream.barren + 1;
    stream.notBefore = Date.now() + 250 * 2 ** stream.barren;
    void poller.readNow(key);
  }

  function check() {
    const { conversationKey: key, turns: all } = store.getState();
    const isLive = ({ status }: TurnRecord) => status === 'accepted' || status === 'running';
    const live = turns.in(key).flatMap((turn) => (isLive(turn) ? turn.runIds.slice(-1) : []));
    for (const [runId, stream] of streams)
      if (!live.includes(runId) && streams.delete(runId)) stream.leave?.();

    const kept = ([runId]: [string, unknown]) =>
      all.some((turn) => turn.status !== 'completed' && turn.runIds.at(-1) === runId);
    const known = Object.entries(previews.getState());
    if (!known.every(kept)) previews.setState(Object.fromEntries(known.filter(kept)), true);

    if (key === undefined || !settings().backend.streamRun) return;
    for (const runId of live) {
      const stream = streams.get(runId) ?? { barren: 0, notBefore: 0 };
      streams.set(runId, stream);
      const due = stream.barren < MOST_BARREN_JOINS && reader.linkOf(key).readAt >= stream.notBefore;
      if (due && !stream.leave) void join(key, runId, stream);
    }
  }

  check();
  const stops = [store.subscribe(check), reader.subscribe(check)];
  return () => stops.forEach((stop) => stop());
}
