import { TravilaOptions } from './turnwise-travila.js';
import { ChatLayout } from './shared-chat.js';
import { ChatClientOptions, Tool, ToolView, SendResult, Turn } from './turnwise.js';
import { Backend, Message } from './turnwise.js';
import './shared-http.js';
import './shared-assumptions.js';
import 'react';
import '@standard-schema/spec';
import './shared-locale.js';
import './shared-options2.js';
interface WidgetTool extends Omit<Tool, 'render'> {
  render?(this: void, view: ToolView): Node | string | undefined;
}
interface WidgetProperties
  extends
    Pick<TravilaOptions, 'headers' | 'getToken'>,
    Pick<
      ChatClientOptions,
      'upload' | 'context' | 'attachments' | 'polling' | 'allowDismiss' | 'maxMessageLength'
    >,
    Pick<ChatLayout, 'strings' | 'markdown' | 'onFeedback'> {
  backend?: Backend | string;
  tools?: Record<string, WidgetTool>;
}
interface WidgetEvents {
  'turnwise-open': null;
  'turnwise-close': null;
  'turnwise-turn-change': {
    turn: Turn;
  };
  'turnwise-reply': {
    turn: Turn;
    message: Message;
    text: string;
  };
  'turnwise-unread': {
    count: number;
  };
  'turnwise-error': {
    kind: 'settings' | 'load' | 'storage' | 'render' | 'reset';
    message: string;
  };
}
interface WidgetCommands {
  open(): Promise<void>;
  close(): Promise<void>;
  prefill(text: string): Promise<void>;
  send(text: string): Promise<
    | SendResult
    | {
        turnId?: undefined;
        held: 'unavailable';
      }
  >;
  newConversation(): Promise<void>;
  reset(): Promise<boolean>;
}
interface TurnwiseChatElement extends HTMLElement, WidgetProperties, WidgetCommands {}
type EventMap = {
  [Type in keyof WidgetEvents]: CustomEvent<WidgetEvents[Type]>;
};
export type { TurnwiseChatElement, WidgetEvents, WidgetTool };
