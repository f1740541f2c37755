import { useConversationKey, useTurns, type Turn } from 'turnwise';
import type { SendRecord } from 'turnwise/testing';

interface Row {
  text: string | undefined;
  turn: Turn | undefined;
  /** More than one if the request was repeated on the way. */
  sends: SendRecord[];
}

/** Pairs sends with turns by the turn id that each request carries. Newest first. */
function pair(sends: readonly SendRecord[], turns: readonly Turn[]): [string, Row][] {
  const rows = new Map<string, Row>();
  for (const send of sends) {
    const id = send.turnId ?? send.id;
    const turn = turns.find((each) => each.id === id);
    rows.set(id, { text: send.text, turn, sends: [...(rows.get(id)?.sends ?? []), send] });
  }
  for (const turn of turns) {
    if (!rows.has(turn.id)) rows.set(turn.id, { text: turn.content?.text, turn, sends: [] });
  }
  return [...rows].reverse();
}

function Badge({ status }: { status: string }) {
  return (
    <span className="badge" data-status={status}>
      {status}
    </span>
  );
}

export function TruthPanel({ sends }: { sends: readonly SendRecord[] }) {
  const key = useConversationKey();
  const here = sends.filter((send) => send.conversationKey === key);
  const rows = pair(here, useTurns());
  return (
    <section className="card" aria-labelledby="truth">
      <h2 id="truth">What really happened</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">Message</th>
            <th scope="col">Server knows</th>
            <th scope="col">Kit shows</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([id, { text, turn, sends }]) => (
            <tr key={id}>
              <th scope="row" dir="auto">
                {text}
              </th>
              <td>
                {sends.map((send) => (
                  <Badge key={send.id} status={send.outcome} />
                ))}
                {sends.length === 0 && <small>nothing</small>}
              </td>
              <td>
                {turn && <Badge status={turn.status} />}
                <small>
                  {turn ? turn.reason : sends[0]?.client === 'other' ? 'not its message' : 'no turn'}
                </small>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p className="hint">Each message you send gets a row here.</p>}
    </section>
  );
}
