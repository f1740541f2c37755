/** What this browser has done about one call. */
export interface CallRecord {
  conversationKey: string;
  runId: string;
  callId: string;
  name: string;
  /** `running` is written before the handler starts, so that nothing starts it again. */
  stage:
    'needs-approval' | 'needs-answer' | 'running' | 'abandoned' | 'answered' | 'submitted' | 'unconfirmed';
  result?: unknown;
  failed?: boolean;
  denied?: boolean;
  /** When its stage last changed, or its result was last submitted. */
  at: number;
  /** Submissions so far. */
  tries?: number;
}

/** It holds the person's word to the server, not a result. An approved call may go on to be a client tool's. */
export const isDecision = ({ stage, result }: CallRecord) =>
  result === undefined && (stage === 'answered' || stage === 'submitted' || stage === 'unconfirmed');

/** It says that some page is at work on the call. */
export const isUnderWay = (record: CallRecord) =>
  record.stage === 'running' || (record.stage === 'answered' && isDecision(record));

export function findTool<Tool>(tools: Record<string, Tool> | undefined, name: string): Tool | undefined {
  // The name is the model's, and may be "constructor".
  return tools && Object.hasOwn(tools, name) ? tools[name] : undefined;
}

/** Some models number their calls afresh in each run. */
export interface CallAddress {
  conversationKey: string;
  runId: string;
  callId: string;
}

export const recordIdOf = ({ conversationKey, runId, callId }: CallAddress) =>
  JSON.stringify([conversationKey, runId, callId]);
