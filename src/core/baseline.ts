import { mayBeQuestion } from './claim-questions.ts';
import type { ConversationState } from './conversation.ts';
import { isFinal, isOpen, type Baseline, type TurnRecord } from './turn.ts';

/** `others` are this browser's other turns in the conversation, settled against the same state. */
export function takeBaseline(state: ConversationState, others: readonly TurnRecord[]): Baseline {
  return {
    sequence: state.messages.at(-1)?.sequence,
    messageId: state.messages.at(-1)?.id,
    lastRunStatus: state.lastRunStatus,
    activeRunId: state.activeRun?.id,
    atRest: !state.activeRun && !others.some(isOpen) && isNewestQuestionOver(state, others),
  };
}

function isNewestQuestionOver({ messages, lastRunStatus }: ConversationState, turns: readonly TurnRecord[]) {
  const at = messages.findLastIndex(mayBeQuestion);
  const question = messages[at];
  if (!question) return true;
  const replied = messages.slice(at + 1).some((message) => message.role === 'assistant');
  if (replied && lastRunStatus === 'completed') return true;
  return turns.some((turn) => turn.question?.sure && turn.question.id === question.id && isFinal(turn));
}
