import {
  ChatSource,
  ChatLayout,
  ChatClient,
  RenderProps,
  PartProps,
  Attachment,
  FileRules,
  SendResult,
  HoldReason,
  SendEffect,
  Exchange,
  Turn,
  ChatClientOptions,
} from './shared-chat.js';
export {
  AttachmentOptions,
  CallAnswer,
  Chat,
  ChatComponents,
  ChatProps,
  ChatProvider,
  ChatProviderProps,
  ChatRoot,
  ChatRootProps,
  ChatSnapshot,
  ChatStorage,
  ExchangeView,
  ExchangeViewProps,
  Feedback,
  FileStorage,
  MessageView,
  MessageViewProps,
  RefusedFile,
  TOOL_STATES,
  TURN_REASONS,
  Tool,
  ToolCard,
  ToolCardProps,
  ToolState,
  ToolView,
  TurnAction,
  TurnReason,
  TurnStatus,
  TurnStatusView,
  TurnStatusViewProps,
  Upload,
  Welcome,
  WelcomeProps,
  defineTool,
  useChatClient,
  useToolCall,
  useTurnActions,
} from './shared-chat.js';
import * as react from 'react';
import { ReactNode } from 'react';
import { Activity, Contact, Message } from './shared-backend.js';
export {
  Backend,
  CallOptions,
  ConversationSetup,
  ConversationState,
  ConversationSummary,
  Decision,
  InterruptPolicy,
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
} from './shared-backend.js';
import { Strings } from './shared-locale.js';
export { Locale } from './shared-locale.js';
export { MarkdownComponents, MarkdownOptions } from './shared-options2.js';
import '@standard-schema/spec';
declare const AMBIGUOUS_CAUSES: readonly [
  'offline',
  'unreachable',
  'server-error',
  'bad-response',
  'oversized',
  'interrupted',
];
declare const REFUSALS: readonly [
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
type Refusal = (typeof REFUSALS)[number];
type FailureCause = (typeof AMBIGUOUS_CAUSES)[number] | Refusal;
declare class BackendError extends Error {
  readonly name = 'BackendError';
  readonly cause: FailureCause;
  readonly retryAfterMs: number | undefined;
  constructor(
    cause: FailureCause,
    message: string,
    options?: {
      retryAfterMs?: number;
    },
  );
}
type Words = (key: keyof Strings, values?: Record<string, string | number>) => string;
declare function useWords(): Words;
interface WidgetStateOptions {
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  onUnreadChange?: (count: number) => void;
  name?: string;
}
interface WidgetLayout extends ChatLayout, WidgetStateOptions {
  mode?: 'floating' | 'panel' | 'inline';
  position?: 'left' | 'right';
  title?: string;
  header?: ReactNode;
}
type ChatWidgetProps = ChatSource & WidgetLayout;
interface ChatWidgetHandle {
  open: () => void;
  close: () => void;
  client: ChatClient;
}
declare const ChatWidget: react.ForwardRefExoticComponent<
  ChatWidgetProps & react.RefAttributes<ChatWidgetHandle>
>;
type RunOwner = 'own' | 'other';
interface ActivityState {
  activity: Activity;
  owner: RunOwner | undefined;
  waiting: boolean;
}
declare function useActivity(): ActivityState;
type ActivityLineProps = PartProps<'div', ActivityState>;
declare const ActivityLine: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: ActivityState) => react.ReactElement)
      | undefined;
  } & react.RefAttributes<HTMLElement>
>;
type AnnouncerProps = Omit<PartProps<'div'>, 'children'>;
declare const Announcer: react.ForwardRefExoticComponent<AnnouncerProps & react.RefAttributes<HTMLElement>>;
interface AttachmentsState {
  attachments: readonly Attachment[];
  progress: Readonly<Record<string, number | undefined>>;
  limits: FileRules | undefined;
}
declare function useAttachments(): AttachmentsState;
type AttachmentListProps = PartProps<'ul', AttachmentsState>;
declare const AttachmentList: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLUListElement>, HTMLUListElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: AttachmentsState) => react.ReactElement)
      | undefined;
  } & react.RefAttributes<HTMLElement>
>;
interface ComposerState {
  draft: string;
  setDraft: (text: string) => void;
  send: () => Promise<SendResult>;
  held: HoldReason | undefined;
  effect: SendEffect;
  maxLength: number;
}
declare function useComposer(): ComposerState;
type ComposerProps = PartProps<'form', ComposerState>;
declare const Composer: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.FormHTMLAttributes<HTMLFormElement>, HTMLFormElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: ComposerState) => react.ReactElement)
      | undefined;
  } & react.RefAttributes<HTMLElement>
>;
interface ContactState {
  contact: Contact;
  cause: FailureCause | undefined;
  detail: string | undefined;
}
declare function useContact(): ContactState;
type ContactBannerProps = PartProps<'div', ContactState>;
declare const ContactBanner: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLDivElement>, HTMLDivElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: ContactState) => react.ReactElement)
      | undefined;
  } & react.RefAttributes<HTMLElement>
>;
interface ConversationMarks {
  unread: number;
  working: boolean;
  unresolved: boolean;
}
interface ConversationEntry extends ConversationMarks {
  key: string;
  title: string | undefined;
  current: boolean;
}
interface ConversationsState {
  conversations: readonly ConversationEntry[];
  list: 'loading' | 'ready' | 'unavailable';
  reload: () => void;
  canRename: boolean;
  canDelete: boolean;
}
declare function useConversations(): ConversationsState;
type ConversationListProps = PartProps<'nav', ConversationsState> & {
  onPick?: () => void;
};
declare const ConversationList: react.ForwardRefExoticComponent<
  Omit<react.DetailedHTMLProps<react.HTMLAttributes<HTMLElement>, HTMLElement>, 'ref'> & {
    render?:
      | react.ReactElement<unknown, string | react.JSXElementConstructor<any>>
      | ((props: RenderProps, state: ConversationsState) => react.ReactElement)
      | undefined;
  } & {
    onPick?: () => void;
  } & react.RefAttributes<HTMLElement>
>;
type MessageActionsProps = PartProps<
  'div',
  {
    message: Message;
  }
> & {
  message: Message;
};
declare const MessageActions: react.ForwardRefExoticComponent<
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
  } & react.RefAttributes<HTMLElement>
>;
interface TranscriptState {
  exchanges: readonly Exchange[];
  history: 'loading' | 'ready' | 'unavailable';
}
declare function useTurns(): readonly Turn[];
declare function useTranscript(): TranscriptState;
type TranscriptProps = Omit<PartProps<'div', TranscriptState>, 'children'> & {
  empty?: ReactNode;
  windowAbove?: number;
};
declare const Transcript: react.ForwardRefExoticComponent<
  Omit<PartProps<'div', TranscriptState>, 'children'> & {
    empty?: ReactNode;
    windowAbove?: number;
  } & react.RefAttributes<HTMLElement>
>;
declare function usePreviews(exchange: Exchange): readonly Message[];
interface StopState {
  status: 'unavailable' | 'available' | 'stopping';
  stop: () => Promise<void>;
}
declare function useStop(): StopState;
declare function useConversationKey(): string | undefined;
declare function useUnread(): number;
declare function createChatClient(options: ChatClientOptions): ChatClient;
export {
  Activity,
  ActivityLine,
  Announcer,
  Attachment,
  AttachmentList,
  BackendError,
  ChatClient,
  ChatClientOptions,
  ChatWidget,
  Composer,
  Contact,
  ContactBanner,
  ConversationList,
  Exchange,
  HoldReason,
  Message,
  MessageActions,
  SendResult,
  Strings,
  Transcript,
  Turn,
  createChatClient,
  useActivity,
  useAttachments,
  useComposer,
  useContact,
  useConversationKey,
  useConversations,
  usePreviews,
  useStop,
  useTranscript,
  useTurns,
  useUnread,
  useWords,
};
export type {
  ActivityLineProps,
  AnnouncerProps,
  AttachmentListProps,
  ChatWidgetHandle,
  ChatWidgetProps,
  ComposerProps,
  ContactBannerProps,
  ConversationListProps,
  FailureCause,
  MessageActionsProps,
  TranscriptProps,
};
