import { lengthOf } from '../../core/previews.ts';
import type { TurnRecord } from '../../core/turn.ts';
import type { CheckedBackend } from '../backend/checked-backend.ts';
import { CancelledRequest } from '../backend/requests.ts';
import type { GetSettings } from '../options.ts';
import { stopAll, type Stop } from '../platform.ts';
import { turnsIn, type ChatStore } from '../store.ts';
import type { ConversationQuery } from './conversation-query.ts';
import type { Reader } from './reader.ts';

/** Tokens come faster than a screen can show them. */
const DRAW_EVERY_MS = 30;
/** After this many joins in a row that bring no new text, polling alone follows the run. */
const MOST_EMPTY_JOINS = 5;

interface Stream {
  ids: { conversationKey: string; turnId: string; runId: string };
  /** Present while it is joined. */
  connection?: AbortController;
  emptyJoins: number;
  endedAt?: number;
}

interface Needs {
  store: ChatStore;
  backend: CheckedBackend;
  conversationQuery: ConversationQuery;
  reader: Reader;
  settings: GetSettings;
}

const isStreamed = ({ status }: TurnRecord) => status === 'accepted' || status === 'running';

/** Streams the runs of the turns on screen into previews. It never changes a turn: a stream's end proves nothing. */
export function watchStreams({ store, backend, conversationQuery, reader, settings }: Needs): Stop {
  /** By run id. */
  const streams = new Map<string, Stream>();

  async function join(stream: Stream) {
    const { conversationKey, runId } = stream.ids;
    const texts = new Map<string, string>();
    const shownLength = () => lengthOf(store.getState().previews[runId]);
    const lengthBefore = shownLength();
    let drawTimer: ReturnType<typeof setTimeout> | undefined;

    function draw() {
      clearTimeout(drawTimer);
      drawTimer = undefined;
      // Each join starts from the first word, so a second one has nothing to add until it has caught up.
      if (!store.getState().started || lengthOf(texts) <= shownLength()) return;
      store.setState(({ previews }) => ({ previews: { ...previews, [runId]: new Map(texts) } }));
    }

    const connection = new AbortController();
    stream.connection = connection;
    const error = await backend
      .streamRun(stream.ids, {
        signal: connection.signal,
        onText({ messageId, text }) {
          texts.set(messageId, (texts.get(messageId) ?? '') + text);
          drawTimer ??= setTimeout(draw, DRAW_EVERY_MS);
        },
      })
      .catch((thrown: unknown) => thrown);
    draw();
    stream.connection = undefined;
    if (error instanceof CancelledRequest) return;
    stream.emptyJoins = lengthOf(texts) > lengthBefore ? 0 : stream.emptyJoins + 1;
    stream.endedAt = Date.now();
    void reader.readNow(conversationKey);
  }

  /** A stream that ended is joined again only after a pause, and a read that shows its run still going. */
  function mayJoin({ ids, connection, emptyJoins, endedAt }: Stream) {
    if (connection || emptyJoins >= MOST_EMPTY_JOINS) return false;
    return (
      endedAt === undefined ||
      conversationQuery.hasReadSince(ids.conversationKey, endedAt, 250 * 2 ** emptyJoins)
    );
  }

  /** A preview stays after a bad outcome, as the only trace of what was written. */
  function dropSpentPreviews() {
    const { turns, previews } = store.getState();
    const kept = Object.entries(previews).filter(([runId]) =>
      turns.some((turn) => turn.status !== 'completed' && turn.runIds.at(-1) === runId),
    );
    if (kept.length < Object.keys(previews).length) store.setState({ previews: Object.fromEntries(kept) });
  }

  function wantedStreams(): Stream['ids'][] {
    const { conversationKey, turns } = store.getState();
    if (conversationKey === undefined || !settings().backend.streamRun) return [];
    return turnsIn(turns, conversationKey)
      .filter(isStreamed)
      .flatMap(({ id, runIds }) => runIds.slice(-1).map((runId) => ({ conversationKey, turnId: id, runId })));
  }

  function update() {
    const wanted = wantedStreams();
    for (const [runId, stream] of streams) {
      if (wanted.some((ids) => ids.runId === runId)) continue;
      streams.delete(runId);
      stream.connection?.abort();
    }
    dropSpentPreviews();
    for (const ids of wanted) {
      const stream = streams.get(ids.runId) ?? { ids, emptyJoins: 0 };
      streams.set(ids.runId, stream);
      if (mayJoin(stream)) void join(stream);
    }
  }

  update();
  return stopAll([
    store.subscribe((state) => state.turns, update),
    store.subscribe((state) => state.conversationKey, update),
    reader.onRead(update),
  ]);
}
