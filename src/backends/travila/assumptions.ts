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
  /** The path of the synchronous submission, whose request is the asynchronous one's plus `clientToolCursor`. */
  submitSyncPath: string;
  /** The key under which a stored message lists its tool calls. */
  toolCallsKey: string;
  /** The key under which a stored message lists tool results, each shaped as it was submitted. */
  toolResultsKey: string;
  /** Tool statuses by meaning. The specification gives completed a legacy SUCCESS alias. */
  toolStatuses: Record<'completed' | 'failed', readonly string[]>;
  /** The type of a part whose `content` is the id of a stored file. */
  storedFilePart: string;
  /** The key of a part's `metadata` that holds a file's name. */
  fileNameKey: string;
  /** The fields that a send adds to ask for the given file resolution mode. */
  fileResolution: (failureMode: string) => Record<string, unknown>;
  /** Set it once you have seen a run fail on a missing stored file. Until then, replies say that one may have been skipped. */
  fileResolutionConfirmed: boolean;
  /** The path that lists conversations. */
  listThreadsPath: string;
  /** The keys of a listed conversation. */
  threadKeys: { id: string; title: string };
}

/** The assumptions with every default filled in. */
export type Assumptions = TravilaAssumptions & {
  finishReasons: Required<TravilaAssumptions['finishReasons']>;
};

const DEFAULTS: Assumptions = {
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
  submitSyncPath: 'submit-client-tool-results-sync',
  toolCallsKey: 'toolCalls',
  toolResultsKey: 'toolResults',
  toolStatuses: {
    completed: ['TOOL_EXECUTION_STATUS_COMPLETED', 'TOOL_EXECUTION_STATUS_SUCCESS'],
    failed: ['TOOL_EXECUTION_STATUS_FAILED'],
  },
  storedFilePart: 'CONTENT_PART_TYPE_FILE_ID',
  fileNameKey: 'fileName',
  fileResolution: (failureMode) => ({ overrideGenerationConfig: { fileResolution: { failureMode } } }),
  fileResolutionConfirmed: false,
  listThreadsPath: 'list-threads',
  threadKeys: { id: 'threadId', title: 'title' },
};

/** A spread in which `null` and `undefined` do not replace a default. */
function withOverrides<T extends object>(defaults: T, overrides: object | undefined): T {
  const given = Object.entries(overrides ?? {}).filter(([, value]) => value != null);
  return { ...defaults, ...Object.fromEntries(given) };
}

/** Each fact, and each finish reason, keeps its default unless the host gives another. */
export function withAssumptions(overrides?: Partial<TravilaAssumptions>): Assumptions {
  return {
    ...withOverrides(DEFAULTS, overrides),
    finishReasons: withOverrides(DEFAULTS.finishReasons, overrides?.finishReasons),
  };
}
