import type { Contact } from '../../core/conversation.ts';
import type { Turn } from '../../core/turn.ts';
import { useView } from '../internal/view-options.ts';

/** The host's own way on from a problem. */
export function FailureSlot(problem: { turn?: Turn; contact?: Contact }) {
  const { failure } = useView();
  const content = typeof failure === 'function' ? failure(problem) : failure;
  return content ? <div className="turnwise-failure">{content}</div> : null;
}
