// The parts that a host can replace through `components`. The built-in part and a replacement take the same props.

import type { ComponentType } from 'react';
import type { Message, ToolCall } from '../core/message.ts';
import type { Exchange } from '../core/timeline.ts';
import type { Turn } from '../core/turn.ts';
import type { ToolCallState } from '../hooks/use-tool-call.ts';
import type { TurnActionsState } from '../hooks/use-turn-actions.ts';
import type { PartProps } from './internal/use-part.ts';
import type { TurnDescription } from './turn/describe-turn.ts';

/** Replacements for the parts that other parts draw. Define them outside a render, as any component. */
export interface ChatComponents {
  Exchange?: ComponentType<ExchangeViewProps>;
  Message?: ComponentType<MessageViewProps>;
  TurnStatus?: ComponentType<TurnStatusViewProps>;
  ToolCard?: ComponentType<ToolCardProps>;
  /** Draws the text of a reply. It must keep that text from becoming HTML. */
  Markdown?: ComponentType<{ text: string; streaming?: boolean }>;
}

export type ExchangeViewProps = PartProps<'div', Exchange> & {
  /** One entry of `useTranscript().exchanges`. */
  exchange: Exchange;
};

export type MessageViewProps = PartProps<'div', { message: Message }> & {
  /** A question or a reply of an exchange. */
  message: Message;
  /** Whether to say that it was cut off, filtered or interrupted. Default true. */
  markFlaw?: boolean;
};

export type TurnStatusState = TurnActionsState & { turn: Turn; description: TurnDescription | undefined };

export type TurnStatusViewProps = PartProps<'div', TurnStatusState> & {
  /** The turn of an exchange. */
  turn: Turn;
};

export type ToolCardProps = PartProps<'div', ToolCallState> & {
  /** A tool call of a message, or one of an exchange's `pendingCalls`. */
  call: ToolCall;
  /** The run that made it. Default: the one that is waiting. */
  runId?: string;
};
