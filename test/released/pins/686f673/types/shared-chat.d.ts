import * as react from 'react';
import {
  ReactNode,
  JSX,
  ComponentPropsWithoutRef,
  ReactElement,
  HTMLAttributes,
  RefCallback,
  ComponentType,
  CSSProperties,
} from 'react';
import {
  Message,
  PendingCall,
  Backend,
  InterruptPolicy,
  Activity,
  Contact,
  ToolCall,
} from './shared-backend.js';
import { StandardSchemaV1 } from '@standard-schema/spec';
import { Locale, Strings } from './shared-locale.js';
import { MarkdownOptions } from './shared-options2.js';
type FileKind = 'image' | 'text' | 'stored';
interface TurnFile {
  id: string;
  name: string;
  mimeType: string;
  kind: FileKind;
  storedId?: string;
  preview?: string;
  omitted?: boolean;
}
declare const FILE_PROBLEMS: readonly ['unreadable', 'not-utf8', 'upload-failed', 'interrupted', 'lost'];
type FileProblem = (typeof FILE_PROBLEMS)[number];
interface Attachment extends TurnFile {
  conversationKey?: string;
  addedAt: number;
  status: 'preparing' | 'ready' | 'failed';
  problem?: FileProblem;
  detail?: string;
}
declare const TURN_REASONS: {
  readonly sending: readonly [];
  readonly accepted: readonly [];
  readonly queued: readonly [];
  readonly running: readonly [];
  readonly 'needs-action': readonly [];
  readonly checking: readonly ['no-response', 'not-in-history', 'delivered', 'reply-shown', 'no-contact'];
  readonly unknown: readonly [
    'no-response',
    'not-in-history',
    'delivered',
    'reply-shown',
    'no-contact',
    'superseded',
    'followed',
  ];
  readonly completed: readonly [];
  readonly incomplete: readonly ['cut-off', 'filtered', 'no-reply'];
  readonly failed: readonly [];
  readonly cancelled: readonly ['interrupted'];
  readonly 'timed-out': readonly [];
  readonly 'not-sent': readonly [
    'offline',
    'unreachable',
    'server-error',
    'bad-response',
    'oversized',
    'interrupted',
    'denied',
    'not-found',
    'wrong-address',
    'rate-limited',
    'busy',
    'too-large',
    'rejected',
    'misconfigured',
    'file-missing',
  ];
};
type TurnStatus = keyof typeof TURN_REASONS;
type TurnReason<Status extends TurnStatus = TurnStatus> = (typeof TURN_REASONS)[Status][number];
type TurnEvidence = 'response' | 'run-lookup' | 'run-id' | 'position';
interface TurnContent {
  text: string;
  files?: readonly TurnFile[];
  context?: string;
}
interface Turn {
  id: string;
  conversationKey?: string;
  createdAt: number;
  status: TurnStatus;
  reason?: TurnReason;
  evidence?: TurnEvidence;
  detail?: string;
  runIds: readonly string[];
  content?: TurnContent;
  dismissed?: boolean;
  sentAgain?: boolean;
  repeats?: boolean;
  stop?: 'requested' | 'unconfirmed';
  omittedFiles?: readonly string[];
  uncheckedFiles?: readonly string[];
}
type HoldReason =
  | 'empty'
  | 'too-long'
  | 'file-preparing'
  | 'file-failed'
  | 'starting'
  | 'turn-open'
  | 'turn-unknown'
  | 'conversation-active'
  | 'other-tab'
  | 'turn-changed'
  | 'no-contact';
type SendEffect = 'send' | 'interrupt' | 'queue';
interface Exchange {
  key: string;
  turn?: Turn;
  question?: Message;
  pending: boolean;
  replies: readonly Message[];
  pendingCalls?: readonly PendingCall[];
}
interface AttachmentOptions {
  maxCount?: number;
  maxBytes?: number;
  maxTextBytes?: number;
  maxImageSide?: number;
  accept?: readonly string[];
  uploadAll?: boolean;
  required?: boolean;
  allowOmit?: boolean;
}
type Upload = (
  file: File,
  options: {
    signal: AbortSignal;
    onProgress: (fraction: number) => void;
  },
) => Promise<{
  id: string;
}>;
type RefusedFile = {
  name: string;
} & (
  | {
      reason: 'too-many' | 'too-large';
      limit: number;
    }
  | {
      reason: 'type';
      limit: readonly string[];
    }
  | {
      reason: 'empty' | 'unsupported';
      limit?: undefined;
    }
);
type FileRules = Required<Omit<AttachmentOptions, 'accept'>> & {
  accept: readonly string[] | undefined;
  canUpload: boolean;
};
interface FileStorage {
  keys(): Promise<string[]>;
  get(key: string): Promise<Blob | undefined>;
  set(key: string, blob: Blob): Promise<void>;
  remove(key: string): Promise<void>;
}
interface ChatStorage {
  keys(): string[];
  get(key: string): string | null;
  set(key: string, value: string): void;
  remove(key: string): void;
  subscribe(listener: (key: string | null) => void): () => void;
  files?: FileStorage;
}
type StorageOption = 'local' | 'tab' | 'memory' | ChatStorage;
declare const TOOL_STATES: readonly [
  'requested',
  'needs-approval',
  'needs-answer',
  'running',
  'abandoned',
  'submitting',
  'completed',
  'failed',
  'denied',
  'unknown',
];
type ToolState = (typeof TOOL_STATES)[number];
interface ToolView<Args = unknown> {
  toolCallId: string;
  args: Args;
  state: ToolState;
  result: unknown;
  respond: (result: unknown) => void;
}
interface Tool<Input = unknown, Args = Input> {
  description: string;
  title?: string;
  parameters:
    | StandardSchemaV1<Input, Args>
    | {
        type: 'object';
        [keyword: string]: unknown;
      };
  jsonSchema?: Record<string, unknown>;
  execute?(
    this: void,
    args: Args,
    context: {
      signal: AbortSignal;
      toolCallId: string;
    },
  ): unknown;
  needsApproval?:
    | boolean
    | {
        check(args: Args): boolean;
      }['check'];
  timeoutMs?: number;
  render?(this: void, view: ToolView<Input>): ReactNode;
}
declare const defineTool: <Input, Args = Input>(tool: Tool<Input, Args>) => Tool<Input, Args>;
interface PollingOptions {
  fastMs?: number;
  steadyMs?: number;
  idleMs?: number;
}
interface ChatClientOptions {
  backend: Backend;
  conversationKey?: string;
  userId?: string;
  storage?: StorageOption;
  patienceMs?: number;
  sendTimeoutMs?: number;
  requestTimeoutMs?: number;
  polling?: PollingOptions;
  maxMessageLength?: number;
  allowDismiss?: boolean;
  policy?: InterruptPolicy;
  sendWhileBusy?: boolean;
  tools?: Record<string, Tool>;
  attachments?: AttachmentOptions | false;
  upload?: Upload;
  context?: () => unknown;
  visible?: boolean;
  onTurnChange?: (turn: Turn) => void;
  onConversationChange?: (conversationKey: string | undefined) => void;
  onStorageError?: (error: unknown) => void;
}
type SendResult =
  | {
      turnId: string;
      held?: undefined;
    }
  | {
      turnId?: undefined;
      held: HoldReason;
    };
type CallAnswer =
  | {
      type: 'approve';
    }
  | {
      type: 'deny';
      reason?: string;
    }
  | {
      type: 'respond';
      result: unknown;
    };
interface ChatSnapshot {
  conversationKey: string | undefined;
  turns: readonly Turn[];
  exchanges: readonly Exchange[];
  previews: readonly Message[];
  activity: Activity;
  contact: Contact;
  held: HoldReason | undefined;
  draft: string;
  attachments: readonly Attachment[];
}
interface ChatClient {
  start: () => () => void;
  setOptions: (options: ChatClientOptions) => void;
  reset: () => Promise<void>;
  getSnapshot: () => ChatSnapshot;
  subscribe: (listener: () => void) => () => void;
  send: (text: string) => Promise<SendResult>;
  sendDraft: () => Promise<SendResult>;
  setDraft: (text: string) => void;
  attach: (files: Iterable<File>) => RefusedFile[];
  removeAttachment: (id: string) => void;
  retryAttachment: (id: string) => void;
  omitAttachment: (id: string) => void;
  answerCall: (toolCallId: string, answer: CallAnswer) => Promise<void>;
  stop: () => Promise<void>;
  sendAgain: (turnId: string) => Promise<SendResult>;
  checkAgain: () => Promise<boolean>;
  dismiss: (turnId: string) => void;
  edit: (turnId: string) => void;
  openConversation: (conversationKey: string) => void;
  newConversation: (options?: { keepDraft?: boolean }) => void;
  renameConversation: (conversationKey: string, title: string) => Promise<void>;
  deleteConversation: (conversationKey: string) => Promise<void>;
}
type ChatSource =
  | (ChatClientOptions & {
      client?: undefined;
    })
  | ({
      client: ChatClient;
    } & Partial<Record<keyof ChatClientOptions, undefined>>);
type ChatProviderProps = ChatSource & {
  children?: ReactNode;
};
declare function ChatProvider({ children, ...source }: ChatProviderProps): react.JSX.Element;
declare function useChatClient(): ChatClient;
type Tag = keyof JSX.IntrinsicElements;
type RenderProps = HTMLAttributes<HTMLElement> & {
  ref: RefCallback<HTMLElement>;
};
type PartProps<Element extends Tag, State = object> = ComponentPropsWithoutRef<Element> & {
  render?: ReactElement | ((props: RenderProps, state: State) => ReactElement);
};
type ExchangeViewProps = PartProps<'div', Exchange> & {
  exchange: Exchange;
};
declare const ExchangeView: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: Exchange) => react.ReactElement)
      | undefined;
  } & {
    exchange: Exchange;
  } & react.RefAttributes<HTMLElement>
>;
type MessageViewProps = PartProps<
  'div',
  {
    message: Message;
  }
> & {
  message: Message;
  markFlaw?: boolean;
};
declare const MessageView: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((
          props: RenderProps,
          state: {
            message: Message;
          },
        ) => react.ReactElement)
      | undefined;
  } & {
    message: Message;
    markFlaw?: boolean;
  } & react.RefAttributes<HTMLElement>
>;
interface ToolCallState {
  state: ToolState;
  result: unknown;
  tool: Tool | undefined;
  unconfirmed: boolean;
  answer: (answer: CallAnswer) => Promise<void>;
}
declare function useToolCall(call: ToolCall, runId?: string): ToolCallState;
type ToolCardProps = PartProps<'div', ToolCallState> & {
  call: ToolCall;
  runId?: string;
};
declare const ToolCard: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: ToolCallState) => react.ReactElement)
      | undefined;
  } & {
    call: ToolCall;
    runId?: string;
  } & react.RefAttributes<HTMLElement>
>;
type TurnAction = 'check-again' | 'send-again' | 'dismiss' | 'edit';
interface TurnActionsState {
  actions: readonly TurnAction[];
  perform: (action: TurnAction) => Promise<TurnActionsState['result']>;
  pending: TurnAction | undefined;
  result: 'no-news' | HoldReason | undefined;
  mayDuplicate: boolean;
}
declare function useTurnActions(turn: Turn): TurnActionsState;
declare const PATHS: {
  send: string;
  check: string;
  clock: string;
  search: string;
  question: string;
  alert: string;
  cut: string;
  stop: string;
  unplugged: string;
  plus: string;
  close: string;
  square: string;
  dot: string;
  list: string;
  shield: string;
  pencil: string;
  bin: string;
  down: string;
  chevron: string;
  copy: string;
  thumb: string;
  box: string;
  ticked: string;
  file: string;
};
type IconName = keyof typeof PATHS;
type Tone = 'progress' | 'quiet' | 'unknown' | 'failure';
interface TurnDescription {
  text: string;
  tone: Tone;
  icon: IconName;
}
type TurnStatusState = TurnActionsState & {
  turn: Turn;
  description: TurnDescription | undefined;
};
type TurnStatusViewProps = PartProps<'div', TurnStatusState> & {
  turn: Turn;
};
declare const TurnStatusView: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: TurnStatusState) => react.ReactElement)
      | undefined;
  } & {
    turn: Turn;
  } & react.RefAttributes<HTMLElement>
>;
interface ChatComponents {
  Exchange?: ComponentType<ExchangeViewProps>;
  Message?: ComponentType<MessageViewProps>;
  TurnStatus?: ComponentType<TurnStatusViewProps>;
  ToolCard?: ComponentType<ToolCardProps>;
  Markdown?: ComponentType<{
    text: string;
    streaming?: boolean;
  }>;
}
interface Feedback {
  rating: 'up' | 'down' | undefined;
  message: Message;
  conversationKey: string | undefined;
}
interface ViewOptions {
  components?: ChatComponents;
  markdown?: MarkdownOptions;
  dataParts?: Record<string, (data: unknown, message: Message) => ReactNode>;
  onFeedback?: (feedback: Feedback) => unknown;
  messageActions?: (message: Message) => ReactNode;
  failure?: ReactNode | ((problem: { turn?: Turn; contact?: Contact }) => ReactNode);
}
interface ChatAppearance extends ViewOptions {
  locale?: Locale;
  strings?: Partial<Strings>;
  theme?: 'light' | 'dark';
}
type ChatRootProps = PartProps<
  'div',
  {
    activity: Activity;
    contact: Contact;
  }
> &
  ChatAppearance;
declare const ChatRoot: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((
          props: RenderProps,
          state: {
            activity: Activity;
            contact: Contact;
          },
        ) => react.ReactElement)
      | undefined;
  } & ChatAppearance &
    react.RefAttributes<HTMLElement>
>;
interface WelcomeContent {
  greeting?: ReactNode;
  suggestions?: readonly string[];
}
type WelcomeProps = PartProps<'div'> & WelcomeContent;
declare const Welcome: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: object) => react.ReactElement)
      | undefined;
  } & WelcomeContent &
    react.RefAttributes<HTMLElement>
>;
interface ChatLayout extends ChatAppearance, WelcomeContent {
  header?: ReactNode;
  conversationList?: boolean;
  footer?: ReactNode;
  dir?: 'ltr' | 'rtl';
  className?: string;
  style?: CSSProperties;
}
type ChatProps = ChatSource & ChatLayout;
declare function Chat(props: ChatProps): react.JSX.Element;
export {
  Chat,
  ChatProvider,
  ChatRoot,
  ExchangeView,
  MessageView,
  TOOL_STATES,
  TURN_REASONS,
  ToolCard,
  TurnStatusView,
  Welcome,
  defineTool,
  useChatClient,
  useToolCall,
  useTurnActions,
};
export type {
  Attachment,
  AttachmentOptions,
  CallAnswer,
  ChatClient,
  ChatClientOptions,
  ChatComponents,
  ChatLayout,
  ChatProps,
  ChatProviderProps,
  ChatRootProps,
  ChatSnapshot,
  ChatSource,
  ChatStorage,
  Exchange,
  ExchangeViewProps,
  Feedback,
  FileRules,
  FileStorage,
  HoldReason,
  MessageViewProps,
  PartProps,
  RefusedFile,
  RenderProps,
  SendEffect,
  SendResult,
  Tool,
  ToolCardProps,
  ToolState,
  ToolView,
  Turn,
  TurnAction,
  TurnReason,
  TurnStatus,
  TurnStatusViewProps,
  Upload,
  WelcomeProps,
};
