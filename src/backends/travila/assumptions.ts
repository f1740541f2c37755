/**
 * Every wire fact for which no source was found. The kit has not been run against the live service, so a host
 * can correct each through `travila({ assumptions })`.
 */
export interface TravilaAssumptions {
  /** The path of the synchronous send, which takes the same request as `send-message`. */
  sendSyncPath: string;
  /** Shapes the synchronous send's request from the asynchronous one's. */
  sendSyncRequest: (request: Record<string, unknown>) => unknown;
  /** The HTTP statuses with which a send is refused because a run is active. */
  busyStatuses: readonly number[];
  /** `finishReason` values by meaning. Only `error` has been seen. */
  finishReasons: Partial<
    Record<'stop' | 'tool-calls' | 'length' | 'content-filter' | 'error', readonly string[]>
  >;
  /** The key under which a message, or a synchronous response, says that its run was cancelled. */
  interruptedKey: string;
}

export type Assumptions = ReturnType<typeof withAssumptions>;

/** Each fact, and each finish reason, keeps its default unless the host gives another. */
export function withAssumptions(given: Partial<TravilaAssumptions> = {}) {
  const reasons = given.finishReasons;
  return {
    sendSyncPath: given.sendSyncPath ?? 'send-message-sync',
    sendSyncRequest: given.sendSyncRequest ?? ((request) => request),
    busyStatuses: given.busyStatuses ?? [409],
    finishReasons: {
      stop: reasons?.stop ?? ['stop'],
      'tool-calls': reasons?.['tool-calls'] ?? ['tool_calls'],
      length: reasons?.length ?? ['length'],
      'content-filter': reasons?.['content-filter'] ?? ['content_filter'],
      error: reasons?.error ?? ['error'],
    },
    interruptedKey: given.interruptedKey ?? 'interrupted',
  } satisfies TravilaAssumptions;
}
