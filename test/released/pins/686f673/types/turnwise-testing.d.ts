import { Backend, ToolDeclaration, InterruptPolicy } from './turnwise.js';
interface Clock {
  now(): number;
  setTimeout(fn: () => void, ms: number): () => void;
}
interface ManualClock extends Clock {
  advance(ms: number): void;
}
declare function createManualClock(start?: number): ManualClock;
interface ConformanceDriver {
  backend: Backend;
  questions: {
    reply: string;
    endless?: string;
    fail?: string;
    cutOff?: string;
    approval?: string;
    tool?: string;
  };
  tool?: ToolDeclaration;
  policies?: readonly Exclude<InterruptPolicy, 'ignore'>[];
  lossyBackend?: Backend;
  timeoutMs?: number;
  pollMs?: number;
}
interface ConformanceCheck {
  name: string;
  run: () => Promise<void>;
}
declare function conformanceChecks(driver: ConformanceDriver): ConformanceCheck[];
type Operation =
  | 'create-thread'
  | 'update-settings'
  | 'update-default-generation-config'
  | 'send-message'
  | 'conversation-state'
  | 'list-pending-client-tools'
  | 'submit-client-tool-results'
  | 'send-message-sync'
  | 'submit-client-tool-results-sync'
  | 'list-threads';
declare const POLICIES: {
  readonly INTERRUPT_POLICY_REJECT_NEW: 'reject';
  readonly INTERRUPT_POLICY_CANCEL_ONGOING: 'interrupt';
  readonly INTERRUPT_POLICY_QUEUE: 'queue';
  readonly INTERRUPT_POLICY_IGNORE: 'ignore';
};
type Policy = (typeof POLICIES)[keyof typeof POLICIES];
declare const RUN_STATUSES: {
  readonly completed: 'AGENT_STATUS_COMPLETED';
  readonly failed: 'AGENT_STATUS_FAILED';
  readonly cancelled: 'AGENT_STATUS_CANCELLED';
  readonly 'timed-out': 'AGENT_STATUS_TIMED_OUT';
};
type RunEnding = keyof typeof RUN_STATUSES;
type JsonObject = Record<string, unknown>;
interface WirePart {
  type: string;
  content?: string | undefined;
  metadata?: JsonObject | undefined;
}
interface WireToolCall {
  id: string;
  name: string;
  argumentsJson?: JsonObject;
  status: string;
  isClientTool?: boolean;
}
interface WireToolResult {
  toolCallId: string;
  toolName: string;
  resultJson: JsonObject;
}
interface WireMessage {
  role: string;
  sequence: string;
  messageId: string;
  content?: WirePart[] | undefined;
  generatedBy?: string | undefined;
  finishReason?: string | undefined;
  toolCalls?: WireToolCall[] | undefined;
  toolResults?: WireToolResult[] | undefined;
  interrupted?: boolean | undefined;
  model?: string | undefined;
}
interface ExchangeRequest {
  operation: string;
  headers: Record<string, string>;
  body: string;
  signal?: AbortSignal | undefined;
}
interface ExchangeResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}
interface FaultScope {
  operation?: Operation | 'send' | 'read' | 'results' | undefined;
  times?: number | undefined;
}
interface Substitute {
  processed?: boolean | undefined;
}
type Fault = FaultScope &
  (
    | {
        type: 'lost-request';
      }
    | {
        type: 'lost-response';
      }
    | {
        type: 'repeated-request';
      }
    | {
        type: 'slow';
        ms: number;
        phase?: 'response' | 'request' | undefined;
      }
    | ({
        type: 'http';
        status: number;
        retryAfterSeconds?: number | undefined;
      } & Substitute)
    | ({
        type: 'html';
      } & Substitute)
    | ({
        type: 'body';
        body: string;
      } & Substitute)
  );
interface NodeRequest extends AsyncIterable<Uint8Array<ArrayBuffer>> {
  method?: string | undefined;
  url?: string | undefined;
  headers: Record<string, string | string[] | undefined>;
  socket: {
    write(data: string, done: () => void): unknown;
    destroy(): unknown;
  };
}
interface NodeResponse {
  writeHead(status: number, headers: string[]): unknown;
  end(body: Uint8Array): unknown;
  on(event: 'close', listener: () => void): unknown;
}
declare function toNodeListener(
  handler: (request: Request) => Promise<Response>,
): (incoming: NodeRequest, outgoing: NodeResponse) => void;
interface Question {
  text: string;
  parts: WirePart[];
  conversationKey: string;
  tools: string[];
}
interface ScriptedCall {
  name: string;
  arguments?: JsonObject | undefined;
  by?: 'client' | 'server' | undefined;
  result?: unknown;
  needsApproval?: boolean | undefined;
}
interface ScriptedRound {
  text?: string | undefined;
  durationMs?: number | undefined;
  calls: readonly ScriptedCall[];
}
interface RunScript {
  startDelayMs?: number | undefined;
  durationMs?: number | undefined;
  rounds?: readonly ScriptedRound[] | undefined;
  reply?: string | null | ((results: WireToolResult[]) => string) | undefined;
  reasoning?: string | undefined;
  parts?: readonly WirePart[] | undefined;
  finishReason?: string | undefined;
  partial?: string | undefined;
  status?: RunEnding | undefined;
  error?: string | undefined;
  syncStatus?: string | null | undefined;
}
interface SimulatorAuth {
  secretKey?: string | undefined;
  publishableKey?: string | undefined;
  verifyToken?: ((jwt: string) => string | undefined) | undefined;
}
interface SimulatorOptions {
  clock?: Clock | undefined;
  agent?: ((question: Question) => RunScript) | undefined;
  policy?: Policy | undefined;
  startDelayMs?: number | undefined;
  questionInGap?: boolean | undefined;
  runMs?: number | undefined;
  syncWaitMs?: number | undefined;
  queuedRunId?: boolean | undefined;
  interruptedMark?: 'message' | 'response' | 'none' | undefined;
  lateInterruptedReply?: boolean | undefined;
  firstSequence?: string | undefined;
  auth?: SimulatorAuth | undefined;
  profiles?: readonly string[] | undefined;
  files?: readonly string[] | undefined;
  toolTimeoutMs?: number | undefined;
}
type SendOutcome =
  | 'lost'
  | 'refused'
  | 'ignored'
  | 'queued'
  | 'starting'
  | 'running'
  | 'needs-action'
  | 'completed'
  | 'incomplete'
  | 'failed'
  | 'cancelled'
  | 'timed-out';
interface SendRecord {
  id: string;
  conversationKey: string;
  text: string;
  client: 'caller' | 'other';
  turnId?: string | undefined;
  runId?: string;
  questionId?: string;
  outcome: SendOutcome;
  skippedFiles: string[];
}
interface RequestRecord {
  operation: string;
  headers: Record<string, string>;
  body: JsonObject | undefined;
  fault?: Fault;
}
interface Approval {
  toolCallId: string;
  runId: string;
  name: string;
  arguments: JsonObject;
}
interface ConversationSnapshot {
  key: string;
  policy: Policy;
  messages: WireMessage[];
  activeRun: {
    runId: string;
    sendId: string;
    phase: SendOutcome;
  } | null;
  queue: SendRecord[];
  lastRunStatus: string | null;
  sends: SendRecord[];
}
interface SeedMessage {
  role: 'user' | 'assistant';
  text: string;
  reasoning?: string | undefined;
  parts?: readonly WirePart[] | undefined;
  runId?: string | undefined;
  finishReason?: string | undefined;
  interrupted?: boolean | undefined;
}
interface ConversationSeed {
  key?: string | undefined;
  title?: string | undefined;
  policy?: Policy | undefined;
  user?: string | undefined;
  history?: readonly SeedMessage[] | undefined;
  lastRunStatus?: RunEnding | undefined;
}
interface Simulator {
  handle: (request: Request) => Promise<Response>;
  fetch: (input: Request | URL | string, init?: RequestInit) => Promise<Response>;
  exchange: (request: ExchangeRequest) => Promise<ExchangeResponse>;
  createConversation: (seed?: ConversationSeed) => string;
  setPolicy: (key: string, policy: Policy) => void;
  script: (...scripts: RunScript[]) => void;
  inject: (fault: Fault) => void;
  clearFaults: () => void;
  sendAsOtherClient: (key: string, text: string, script?: RunScript) => SendRecord;
  cancel: (key: string, runId?: string) => boolean;
  decide: (key: string, toolCallId: string, approved: boolean, reason?: string) => boolean;
  approvals: (key: string) => Approval[];
  compact: (key: string, keep: number) => void;
  readonly sends: readonly SendRecord[];
  readonly requests: readonly RequestRecord[];
  inspect: (key: string) => ConversationSnapshot;
  conversations: () => string[];
  subscribe: (listener: () => void) => () => void;
  quiet: () => boolean;
}
declare function createSimulator(options?: SimulatorOptions): Simulator;
export { conformanceChecks, createManualClock, createSimulator, toNodeListener };
export type {
  Approval,
  Clock,
  ConformanceCheck,
  ConformanceDriver,
  ConversationSeed,
  ConversationSnapshot,
  ExchangeRequest,
  ExchangeResponse,
  Fault,
  ManualClock,
  Operation,
  Policy,
  Question,
  RequestRecord,
  RunScript,
  ScriptedCall,
  ScriptedRound,
  SeedMessage,
  SendOutcome,
  SendRecord,
  Simulator,
  SimulatorAuth,
  SimulatorOptions,
  WireMessage,
  WirePart,
  WireToolCall,
  WireToolResult,
};
