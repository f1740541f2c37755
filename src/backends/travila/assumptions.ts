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
  finishReasons: Record<'stop' | 'tool-calls' | 'length' | 'content-filter' | 'error', readonly string[]>;
  /** The key under which a message, or a synchronous response, says that its run was cancelled. */
  interruptedKey: string;
}

export const DEFAULT_ASSUMPTIONS: TravilaAssumptions = {
  sendSyncPath: 'send-message-sync',
  sendSyncRequest: (request) => request,
  busyStatuses: [409],
  finishReasons: {
    stop: ['stop'],
    'tool-calls': ['tool_calls'],
    length: ['length'],
    'content-filter': ['content_filter'],
    error: ['error'],
  },
  interruptedKey: 'interrupted',
};
