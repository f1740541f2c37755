import { useSyncExternalStore } from 'react';
import type { ConversationSnapshot } from 'turnwise/testing';
import type { Stage } from '../support/stage.ts';

/** The simulator's own record, which the chat cannot see. */
export function ServerPanel({ stage: { sim, conversationKey } }: { stage: Stage }) {
  // As text, so that an unchanged record is an unchanged snapshot.
  const record = useSyncExternalStore(sim.subscribe, () => JSON.stringify(sim.inspect(conversationKey)));
  const { sends, activeRun, messages, policy } = JSON.parse(record) as ConversationSnapshot;
  return (
    <section className="story-server" aria-label="What the server knows">
      <h2>What the server knows</h2>
      <dl>
        <dt>Active run</dt>
        <dd>{activeRun?.runId ?? 'none'}</dd>
        <dt>Stored messages</dt>
        <dd>{messages.length}</dd>
        <dt>Policy</dt>
        <dd>{policy}</dd>
      </dl>
      <h3>Sends</h3>
      {sends.length === 0 && <p>None has arrived.</p>}
      <ol>
        {sends.map(({ id, text, client, outcome }) => (
          <li key={id}>
            <q>{text}</q>
            <span>
              {client === 'other' ? 'Another device' : 'This chat'} · <b>{outcome}</b>
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}
