import type { CallAnswer } from '../../client/tools/call-answer.ts';
import { turnsIn } from '../../client/state.ts';
import { findWaiting } from '../../core/tools/pending-calls.ts';
import { useChatState, useConversationState } from '../../hooks/use-stores.ts';
import type { ToolCallState } from '../../hooks/use-tool-call.ts';
import { useWords } from '../internal/use-words.ts';
import { useRemembered } from '../internal/view-memory.ts';

/** The choices of a call that waits for the person. */
export function ToolControls({ id, state, tool, unconfirmed, answer }: ToolCallState & { id: string }) {
  const words = useWords();
  const server = useConversationState();
  // The run that waits, since a card knows its own only once it is in a reply, and runs can share a call's id.
  const runId = useChatState((chat) => findWaiting(server, turnsIn(chat.turns, chat.conversationKey))?.runId);
  const [text, setText] = useRemembered(`answer:${runId}:${id}`, '');
  const asks = state === 'needs-answer';
  const hasOwnForm = asks && tool?.render !== undefined;
  const label = words(asks ? 'tool.answer' : 'tool.reason');
  const reply: CallAnswer | undefined = text.trim() ? { type: 'respond', result: text } : undefined;

  const button = (name: string, given: CallAnswer | undefined, primary?: boolean) => (
    <button
      type="button"
      className="turnwise-button"
      data-primary={primary ? '' : undefined}
      aria-disabled={!given || undefined}
      onClick={() => given && void answer(given)}
    >
      {name}
    </button>
  );

  if (state === 'abandoned') {
    return (
      <div className="turnwise-tool-controls">
        <p className="turnwise-note">{words('tool.may-have-run')}</p>
        <div className="turnwise-actions">
          {button(words('tool.rerun'), { type: 'approve' })}
          {button(words('tool.give-up'), { type: 'deny' })}
        </div>
      </div>
    );
  }
  if (hasOwnForm) return null;
  return (
    <form
      className="turnwise-tool-controls"
      onSubmit={(event) => {
        event.preventDefault();
        // Enter in the box for a reason decides nothing.
        if (asks && reply) void answer(reply);
      }}
    >
      {unconfirmed && <p className="turnwise-note">{words('tool.unconfirmed')}</p>}
      <input
        className="turnwise-line"
        dir={text ? 'auto' : undefined}
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <div className="turnwise-actions">
        {asks
          ? button(words('tool.submit'), reply, true)
          : button(words('tool.approve'), { type: 'approve' }, true)}
        {!asks && button(words('tool.deny'), { type: 'deny', reason: text })}
      </div>
    </form>
  );
}
