/**
 * Fingerprint `n` identifies the first `n` messages. The hash is fast rather than secure, which is enough: a
 * forged one could only make a user's own read miss messages.
 */
function fingerprintPrefixes(messages: readonly unknown[]): string[] {
  // Two 32-bit halves: `low` is FNV-1a, and `high` mixes in every value that `low` takes.
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  const fingerprints = [''];
  for (const message of messages) {
    const text = JSON.stringify(message);
    for (let index = 0; index < text.length; index++) {
      low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
      high = Math.imul((high << 13) | (high >>> 19), 0x85ebca6b) + low;
    }
    fingerprints.push(`${fingerprints.length}.${(high >>> 0).toString(36)}.${(low >>> 0).toString(36)}`);
  }
  return fingerprints;
}

/** The fingerprints of the whole history, and of the history without its last 1, 2, 4, 8… messages. */
function toSinceToken(fingerprints: readonly string[]): string {
  const messageCount = fingerprints.length - 1;
  const chosen = [];
  for (let dropped = 0; dropped < messageCount; dropped = Math.max(1, dropped * 2)) {
    chosen.push(fingerprints[messageCount - dropped]);
  }
  return chosen.join(',');
}

/**
 * Leaves out the messages that the browser already has. Each answer carries a `since` token, which the browser
 * sends with its next read. So the handler stores nothing, and an edit near the end resends only a few messages.
 */
export function onlyChanges<State extends { messageHistory: unknown[] }>(
  state: State,
  since: string | undefined,
) {
  const fingerprints = fingerprintPrefixes(state.messageHistory);
  const browserHas = new Set(since?.split(','));
  const longestSharedPrefix = fingerprints.findLastIndex((fingerprint) => browserHas.has(fingerprint));
  const kept = Math.max(0, longestSharedPrefix);
  return {
    ...state,
    messageHistory: state.messageHistory.slice(kept),
    turnwise: { kept, since: toSinceToken(fingerprints) },
  };
}
