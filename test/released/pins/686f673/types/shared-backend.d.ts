interface ToolCall {
  id: string;
  name: string;
  arguments: unknown;
  status?: 'pending' | 'completed' | 'failed';
  result?: unknown;
}
type Part =
  | {
      type: 'text';
      text: string;
    }
  | {
      type: 'reasoning';
      text: string;
    }
  | {
      type: 'image';
      url: string;
      name?: string;
    }
  | {
      type: 'file';
      name?: string;
      id?: string;
      mimeType?: string;
      omitted?: boolean;
    }
  | {
      type: 'tool-call';
      call: ToolCall;
    }
  | {
      type: 'source';
      url: string;
      title?: string;
    }
  | {
      type: 'data';
      name: string;
      data: unknown;
    }
  | {
      type: 'unsupported';
    };
type FinishReason = 'stop' | 'tool-calls' | 'length' | 'content-filter' | 'error';
interface Message {
  id: string;
  sequence: string;
  role: 'user' | 'assistant' | 'other';
  parts: readonly Part[];
  runId?: string;
  turnId?: string;
  finishReason?: FinishReason;
  interrupted?: boolean;
  preview?: 'live' | 'stalled';
  unreadable?: boolean;
}
type EndedRunStatus = 'completed' | 'failed' | 'cancelled' | 'timed-out';
type RunStatus = 'queued' | 'running' | 'needs-action' | EndedRunStatus;
interface PendingCall {
  id: string;
  type: 'tool' | 'approval' | 'question';
  name: string;
  arguments: unknown;
}
interface ActiveRun {
  id?: string;
  pending?: readonly PendingCall[];
}
interface ConversationState {
  messages: readonly Message[];
  activeRun?: ActiveRun;
  lastRunStatus?: RunStatus;
}
interface RunReport {
  runId?: string;
  earlierRunIds?: readonly string[];
  possibleRunId?: string;
  status?: RunStatus;
  messages?: readonly Message[];
  pending?: readonly PendingCall[];
  cursor?: string;
  detail?: string;
}
type Activity = 'idle' | 'active' | 'unknown';
type Contact = 'online' | 'lost' | 'denied';
type InterruptPolicy = 'reject' | 'interrupt' | 'queue' | 'ignore';
interface CallOptions {
  signal: AbortSignal;
}
interface ReadOptions extends CallOptions {
  previous?: ConversationState;
  hasTools?: boolean;
}
interface ToolDeclaration {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}
interface ConversationSetup {
  policy: InterruptPolicy;
  tools?: readonly ToolDeclaration[];
}
type OutgoingFile = {
  name: string;
  mimeType: string;
} & (
  | {
      kind: 'image';
      base64: string;
    }
  | {
      kind: 'text';
      text: string;
    }
  | {
      kind: 'stored';
      id: string;
    }
  | {
      kind: 'omitted';
    }
);
interface OutgoingMessage {
  turnId: string;
  text: string;
  policy: InterruptPolicy;
  context?: string;
  files?: readonly OutgoingFile[];
  filesRequired?: boolean;
}
interface ToolResults {
  runId: string;
  results: readonly {
    callId: string;
    name: string;
    result: unknown;
  }[];
  cursor?: string;
}
interface Decision {
  runId: string;
  callId: string;
  turnId?: string;
  approved: boolean;
  text?: string;
}
interface TextDelta {
  messageId: string;
  text: string;
}
interface ConversationSummary {
  key: string;
  title?: string;
}
interface Backend {
  id: string;
  sendTimeoutMs?: number;
  files?: {
    failsOnMissing: boolean;
  };
  createConversation(
    options: CallOptions & {
      title: string;
    },
  ): Promise<{
    key: string;
  }>;
  setUpConversation?(key: string, setup: ConversationSetup, options: CallOptions): Promise<void>;
  send(key: string, message: OutgoingMessage, options: CallOptions): Promise<RunReport>;
  readConversation(key: string, options: ReadOptions): Promise<ConversationState>;
  readRun?(key: string, runId: string, options: CallOptions): Promise<RunReport>;
  findRun?(key: string, turnId: string, options: CallOptions): Promise<RunReport | undefined>;
  streamRun?(
    key: string,
    runId: string,
    options: CallOptions & {
      onText: (delta: TextDelta) => void;
    },
  ): Promise<void>;
  submitToolResults?(key: string, results: ToolResults, options: CallOptions): Promise<RunReport>;
  decide?(key: string, decision: Decision, options: CallOptions): Promise<RunReport>;
  cancel?(key: string, runId: string, options: CallOptions): Promise<void>;
  listConversations?(options: CallOptions): Promise<readonly ConversationSummary[]>;
  renameConversation?(key: string, title: string, options: CallOptions): Promise<void>;
  deleteConversation?(key: string, options: CallOptions): Promise<void>;
  endSession?(options: CallOptions): Promise<void>;
}
export type {
  Activity,
  Backend,
  CallOptions,
  Contact,
  ConversationSetup,
  ConversationState,
  ConversationSummary,
  Decision,
  InterruptPolicy,
  Message,
  OutgoingFile,
  OutgoingMessage,
  Part,
  PendingCall,
  ReadOptions,
  RunReport,
  RunStatus,
  TextDelta,
  ToolCall,
  ToolDeclaration,
  ToolResults,
};
