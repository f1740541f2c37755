import { REASONING, RUN_STATUSES, textParts, type Policy, type RunEnding, type WirePart } from './wire.ts';
import { addThread, storeMessage, type Thread, type World } from './world.ts';

export interface SeedMessage {
  role: 'user' | 'assistant';
  text: string;
  /** A reasoning part ahead of the text. */
  reasoning?: string | undefined;
  /** Wire parts after the text. */
  parts?: readonly WirePart[] | undefined;
  /** Default for a reply: a new run id for each question. */
  runId?: string | undefined;
  /** Default for a reply that is not interrupted: `stop`. */
  finishReason?: string | undefined;
  interrupted?: boolean | undefined;
}

export interface ConversationSeed {
  /** Default: the next `thread-n`. */
  key?: string | undefined;
  title?: string | undefined;
  /** Default: the simulator's. */
  policy?: Policy | undefined;
  /** The owner. Without one, it belongs to requests that name no user. */
  user?: string | undefined;
  /** Messages already stored, oldest first. */
  history?: readonly SeedMessage[] | undefined;
  /** Default: how the history's last reply ended, if there is one. */
  lastRunStatus?: RunEnding | undefined;
}

export function seedThread(world: World, seed: ConversationSeed): Thread {
  const thread = addThread(world, seed);
  let runId: string | undefined;
  let ending: RunEnding | undefined;
  for (const { role, text, reasoning, parts = [], interrupted, ...message } of seed.history ?? []) {
    const content = [...textParts(reasoning, REASONING), ...textParts(text), ...parts];
    if (role === 'user') {
      runId = undefined;
      storeMessage(world, thread, { role: 'ROLE_USER', content });
      continue;
    }
    runId = message.runId ?? runId ?? world.nextId('run');
    ending = interrupted ? 'cancelled' : 'completed';
    storeMessage(world, thread, {
      role: 'ROLE_ASSISTANT',
      content,
      generatedBy: runId,
      finishReason: message.finishReason ?? (interrupted ? undefined : 'stop'),
      interrupted,
    });
  }
  ending = seed.lastRunStatus ?? ending;
  thread.lastRunStatus = ending && RUN_STATUSES[ending];
  return thread;
}

/** Replaces all but the newest `keep` messages with a summary, which takes the oldest one's sequence. */
export function compactThread(world: World, thread: Thread, keep: number): void {
  const dropped = thread.messages.splice(0, thread.messages.length - keep);
  if (!dropped[0]) return;
  thread.messages.unshift({
    role: 'ROLE_SYSTEM',
    content: textParts(`Summary of ${dropped.length} earlier messages.`),
    messageId: world.nextId('message'),
    sequence: dropped[0].sequence,
  });
}
