import { StandardSchemaV1 } from '@standard-schema/spec';
import { TravilaAssumptions } from './turnwise-travila.js';
import { InterruptPolicy } from './turnwise.js';
interface SendStore {
  claim(key: string, ttlMs: number): Promise<boolean>;
  set(key: string, response: string, ttlMs: number): Promise<unknown>;
  get(key: string): Promise<string | null | undefined>;
}
type Awaitable<T> = T | Promise<T>;
type ChatHandler = (request: Request) => Promise<Response>;
type Operation =
  | 'create-thread'
  | 'update-settings'
  | 'update-default-generation-config'
  | 'send-message'
  | 'send-message-sync'
  | 'conversation-state'
  | 'list-pending-client-tools'
  | 'submit-client-tool-results'
  | 'submit-client-tool-results-sync'
  | 'list-threads';
type Authenticate = (
  request: Request,
  context: {
    operation: Operation | 'end-session';
    setCookie: (cookie: string) => void;
  },
) => Awaitable<string | null | undefined>;
interface Caller {
  user: string;
  request: Request;
}
interface ServerMessage {
  content: {
    type?: string;
    content?: string;
    metadata?: {
      mimeType?: string;
      fileName?: string;
    };
  }[];
  toolCalls: {
    id: string;
    name: string;
    argumentsJson?: unknown;
    status?: string;
  }[];
  toolResults: {
    toolCallId: string;
    resultJson?: unknown;
  }[];
}
interface Limit {
  max: number;
  windowMs?: number;
}
interface ChatHandlerOptions {
  apiKey: string | undefined;
  authenticate: Authenticate;
  baseUrl?: string;
  fetch?: typeof fetch;
  model?: string;
  systemPrompt?: string;
  profileId?: string;
  tools?: Record<
    string,
    {
      description: string;
      parameters:
        | StandardSchemaV1
        | {
            type: 'object';
            [keyword: string]: unknown;
          };
      jsonSchema?: Record<string, unknown>;
    }
  >;
  policy?: InterruptPolicy;
  maxLoops?: number;
  origins?: readonly string[];
  maxBodyBytes?: number;
  timeoutMs?: number;
  allow?: (
    call: Caller & {
      operation: Operation;
      conversationKey: string | undefined;
    },
  ) => Awaitable<
    | boolean
    | {
        retryAfterSeconds: number;
      }
  >;
  allowFile?: (id: string, caller: Caller) => Awaitable<boolean>;
  mapMessage?: (message: ServerMessage, caller: Caller) => Awaitable<ServerMessage | null>;
  sendStore?: SendStore;
  sendLimit?: Limit | false;
  conversationLimit?: Limit | false;
  assumptions?: Partial<TravilaAssumptions>;
  onError?: (error: unknown) => void;
}
interface AnonymousVisitorsOptions {
  secret: string | undefined;
  signedIn?: Authenticate;
  crossSite?: boolean;
  cookieName?: string;
  maxAgeDays?: number;
}
declare function anonymousVisitors(options: AnonymousVisitorsOptions): Authenticate;
declare function createChatHandler(options: ChatHandlerOptions): ChatHandler;
interface NodeRequest extends AsyncIterable<Uint8Array> {
  method?: string | undefined;
  url?: string | undefined;
  headers: Record<string, string | string[] | undefined>;
  readableEnded: boolean;
  socket: object;
  originalUrl?: string;
  body?: unknown;
}
interface NodeResponse {
  statusCode: number;
  appendHeader(name: string, value: string): unknown;
  end(body: Uint8Array): unknown;
  destroy(): unknown;
}
declare const nodeRequestOf: (request: Request) => unknown;
declare function toNodeHandler(handler: ChatHandler): (incoming: NodeRequest, outgoing: NodeResponse) => void;
export { anonymousVisitors, createChatHandler, nodeRequestOf, toNodeHandler };
export type {
  AnonymousVisitorsOptions,
  Authenticate,
  ChatHandler,
  ChatHandlerOptions,
  SendStore,
  ServerMessage,
};
