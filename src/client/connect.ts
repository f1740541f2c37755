import type { TurnRecord } from '../core/turn.ts';
import { watchSeen } from './conversation-list.ts';
import type { Services } from './send/deliver.ts';
import { watchOrphans } from './send/orphans.ts';
import type { Tools } from './tools/connect-tools.ts';

/** Opens the chosen storage and exchanges records with it, until the result is called. */
export function connectStorage(services: Services): () => void {
  const { vault, turns, drafts, records, conversations, poller, settings } = services;
  vault.open(settings().storage);
  const stopRecords = Object.values(records).map((collection) => collection.connect());
  conversations.connect();
  turns.pushAll();
  const stopDrafts = drafts.connect();
  const stopTurns = vault.subscribe('turn', (id) => {
    const before = turns.get(id);
    turns.pull([id]);
    const turn = turns.get(id);
    // The other tab has seen something that this one has yet to.
    const moved = turn?.status !== before?.status || turn?.question?.id !== before?.question?.id;
    if (moved && turn?.conversationKey !== undefined && turn.baseline)
      void poller.readNow(turn.conversationKey);
  });
  return () => {
    stopTurns();
    stopDrafts();
    stopRecords.forEach((stop) => stop());
  };
}

/** Loads the code that streams once the backend is known to have streams. Polling needs none of it. */
function connectStreams(services: Services): () => void {
  let stop: (() => void) | undefined;
  let stopped = false;
  async function start() {
    if (stop || !services.settings().backend.streamRun) return;
    const { watchStreams } = await import('./read/streams.ts');
    if (!stopped) stop ??= watchStreams(services);
  }
  // Each read tries again.
  const attempt = () => void start().catch(console.error);
  const unsubscribe = services.reader.subscribe(attempt);
  attempt();
  return () => ((stopped = true), unsubscribe(), stop?.());
}

/** Polls, looks after turns and tells the host of them, until the result is called. */
export function connectTurns(services: Services, tools: Tools): () => void {
  const { store, conversations, poller, settings } = services;
  const index = () => new Map(store.getState().turns.map((turn) => [turn.id, turn]));
  // Listeners can be told of changes out of order, when one of them makes another.
  let told: Map<string, TurnRecord> = index();

  const stops = [
    store.subscribe(({ turns }, previous) => {
      if (turns === previous.turns) return;
      const before = told;
      told = index();
      for (const turn of told.values()) {
        const was = before.get(turn.id);
        if (turn !== was) conversations.follow(turn, was);
        // Later, so that a host that throws or sends from here cannot upset a change in progress.
        if (turn.status !== was?.status && !turn.withdrawn)
          queueMicrotask(() => settings().onTurnChange?.(turn));
      }
    }),
    poller.connect(),
    watchOrphans(services),
    watchSeen(services),
    connectStreams(services),
    tools.connect(),
    services.attachments.connect(),
  ];
  return () => stops.forEach((stop) => stop());
}
