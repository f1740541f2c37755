'use client';

export { Chat, type ChatProps } from './components/chat.tsx';

export { ActivityLine, type ActivityLineProps } from './components/activity-line.tsx';
export { Announcer, type AnnouncerProps } from './components/announcer.tsx';
export { ChatRoot, type ChatRootProps } from './components/chat-root.tsx';
export { Composer, type ComposerProps } from './components/composer.tsx';
export { ContactBanner, type ContactBannerProps } from './components/contact-banner.tsx';
export { ExchangeView, type ExchangeViewProps } from './components/exchange-view.tsx';
export { MessageActions, type MessageActionsProps } from './components/message-actions.tsx';
export { MessageView, type MessageViewProps } from './components/message-view.tsx';
export { Transcript, type TranscriptProps } from './components/transcript.tsx';
export { TurnStatusView, type TurnStatusViewProps } from './components/turn-status-view.tsx';
export { Welcome, type WelcomeProps } from './components/welcome.tsx';
export { useWords } from './components/use-words.ts';
export type { ChatComponents, Feedback } from './components/view-options.ts';
export type { MarkdownComponents, MarkdownOptions } from './markdown/markdown.tsx';
export type { Locale, Strings } from './locales/locale.ts';

export { ChatProvider, useChatClient, type ChatProviderProps } from './hooks/chat-provider.tsx';
export { useActivity } from './hooks/use-activity.ts';
export { useComposer } from './hooks/use-composer.ts';
export { useContact } from './hooks/use-contact.ts';
export { useConversationKey } from './hooks/use-stores.ts';
export { useTranscript, useTurns } from './hooks/use-transcript.ts';
export { useTurnActions } from './hooks/use-turn-actions.ts';

export type { ChatClient, ChatSnapshot } from './client/chat-client.ts';
export { createChatClient } from './client/create-chat-client.ts';
export type { ChatClientOptions } from './client/options.ts';
export type { SendResult } from './client/sender.ts';
export type { ChatStorage } from './client/storage.ts';

export type {
  Backend,
  CallOptions,
  ConversationSetup,
  InterruptPolicy,
  OutgoingMessage,
  ReadOptions,
} from './core/backend.ts';
export type {
  Activity,
  Contact,
  ConversationState,
  PendingCall,
  RunReport,
  RunStatus,
} from './core/conversation.ts';
export { BackendError, type FailureCause } from './core/failure.ts';
export type { HoldReason } from './core/gate.ts';
export type { Message, Part, ToolCall } from './core/message.ts';
export type { Exchange } from './core/timeline.ts';
export type { TurnAction } from './core/turn-actions.ts';
export { TURN_REASONS, type Turn, type TurnReason, type TurnStatus } from './core/turn.ts';
