interface TravilaAssumptions {
  sendSyncPath: string;
  sendSyncRequest: (request: Record<string, unknown>) => unknown;
  busyStatuses: readonly number[];
  finishReasons: Partial<
    Record<'stop' | 'tool-calls' | 'length' | 'content-filter' | 'error', readonly string[]>
  >;
  interruptedKey: string;
  submitSyncPath: string;
  toolCallsKey: string;
  toolResultsKey: string;
  toolStatuses: Record<'completed' | 'failed', readonly string[]>;
  storedFilePart: string;
  fileNameKey: string;
  fileResolution: (failureMode: string) => Record<string, unknown>;
  fileResolutionConfirmed: boolean;
  listThreadsPath: string;
  threadKeys: {
    id: string;
    title: string;
  };
}
export type { TravilaAssumptions };
