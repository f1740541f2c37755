import { mayBeQuestion } from './claim-questions.ts';
import type { ConversationState } from '../conversation.ts';
import { isFinal, isOpen, type Baseline, type TurnRecord } from '../turn.ts';

/** `others` are this browser's other turns in the conversation, settled against the same state. */
export function takeBaseline(
  turn: TurnRecord,
  state: ConversationState,
  others: readonly TurnRecord[],
): Baseline {
  return {
    sequence: state.messages.at(-1)?.sequence,
    messageId: state.messages.at(-1)?.id,
    lastRunStatus: state.lastRunStatus,
    activeRunId: state.activeRun?.id,
    atRest:
      !state.activeRun && !others.some(isOpen) && isNewestQuestionOver(state, others, turn.sentFrom === ''),
  };
}

function isNewestQuestionOver(
  { messages, lastRunStatus }: ConversationState,
  turns: readonly TurnRecord[],
  justCreated: boolean,
) {
  const at = messages.findLastIndex(mayBeQuestion);
  const question = messages[at];
  const replied = messages.slice(at + 1).some((message) => message.role === 'assistant');
  if (replied && lastRunStatus === 'completed') return true;
  // A history without questions may be a summary, of one whose run has yet to start.
  if (!question) return messages.length === 0 || (justCreated && lastRunStatus === undefined);
  return turns.some((turn) => turn.question?.sure && turn.question.id === question.id && isFinal(turn));
}
