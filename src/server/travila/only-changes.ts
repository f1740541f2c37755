/** Entry `n` stands for the first `n` messages. It spots changes and guards nothing: it never leaves its own user. */
function fingerprints(messages: readonly unknown[]): string[] {
  let [high, low] = [0x9e3779b9, 0x811c9dc5];
  const prints = [''];
  for (const message of messages) {
    const text = JSON.stringify(message);
    for (let index = 0; index < text.length; index++) {
      low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
      high = Math.imul((high << 13) | (high >>> 19), 0x85ebca6b) + low;
    }
    prints.push(`${prints.length}.${(high >>> 0).toString(36)}.${(low >>> 0).toString(36)}`);
  }
  return prints;
}

/**
 * Leaves out the messages that the browser has. `since` holds fingerprints of the history as it last read it,
 * whole and less its last 1, 2, 4… messages, so the server keeps nothing and a change near the end costs little.
 */
export function onlyChanges<State extends { messageHistory: unknown[] }>(
  state: State,
  since: string | undefined,
) {
  const prints = fingerprints(state.messageHistory);
  const held = new Set(since?.split(','));
  const kept = Math.max(
    0,
    prints.findLastIndex((print) => held.has(print)),
  );
  const marks = [];
  for (let back = 0; back < prints.length - 1; back = back * 2 || 1) marks.push(prints.at(-1 - back));
  return {
    ...state,
    messageHistory: state.messageHistory.slice(kept),
    turnwise: { kept, since: marks.join() },
  };
}
