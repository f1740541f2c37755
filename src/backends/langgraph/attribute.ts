import type { CallOptions } from '../../core/backend.ts';
import type { Message } from '../../core/message.ts';
import type { Run } from './schemas.ts';
import { isResume, type Thread } from './thread.ts';

/** Each look-up downloads a whole history, so replies from before the last few go without a run. */
const MOST_LOOK_UPS = 20;

const questionIdOf = (run: Run) =>
  isResume(run) ? undefined : (run.kwargs?.input?.messages[0]?.id ?? run.metadata?.turnwise_turn);

/**
 * Names the run of each reply, which the server does not. A run's messages end where the next run's question
 * stands. Where that is not to be seen, as before a resume, the run's last checkpoint tells.
 */
export async function attribute(messages: Message[], thread: Thread, call: CallOptions): Promise<void> {
  const { runs, writer } = thread;
  const places = new Map<unknown, number>(messages.map(({ id }, index) => [id, index]));
  const starts = runs.map((run) => places.get(questionIdOf(run)));

  /** How many of the messages were there when this run ended, if that shows without a request. */
  function shownLength(index: number) {
    const next = starts[index + 1];
    if (index === writer) return messages.length;
    return next !== undefined && next > (starts[index] ?? -1) ? next : undefined;
  }

  const begun = (writer < 0 ? runs : runs.slice(0, writer + 1)).map((_, index) => index);
  const tooOld = begun.filter((index) => shownLength(index) === undefined).at(-MOST_LOOK_UPS - 1) ?? -1;
  const recent = begun.slice(tooOld + 1);
  const lengths = await Promise.all(
    recent.map(async (index) => {
      const shown = shownLength(index);
      if (shown !== undefined) return shown;
      const end = await thread.endOf(index, call);
      return messages.findLastIndex(({ id }) => end?.messageIds.has(id)) + 1;
    }),
  );

  // After runs that were left out, nothing shows where a run began but its question.
  let taken = tooOld < 0 ? 0 : (starts[tooOld + 1] ?? lengths.find((length) => length > 0) ?? Infinity);
  recent.forEach((index, at) => {
    for (const message of messages.slice(Math.max(taken, starts[index] ?? 0), lengths[at]))
      if (message.role === 'assistant') message.runId = runs[index]!.run_id;
    taken = Math.max(taken, lengths[at]!);
  });
}
