import { createContext, useContext, useMemo, type ComponentType, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Contact } from '../../core/conversation.ts';
import type { Message } from '../../core/message.ts';
import type { Turn } from '../../core/turn.ts';
import type { MarkdownOptions } from '../../markdown/markdown.tsx';
import type { ExchangeViewProps } from '../transcript/exchange-view.tsx';
import type { MessageViewProps } from '../message/message-view.tsx';
import type { ToolCardProps } from '../tools/tool-card.tsx';
import type { TurnStatusViewProps } from '../turn/turn-status-view.tsx';

/** Stand-ins for the parts that other parts draw. Define them outside a render, as any component. */
export interface ChatComponents {
  Exchange?: ComponentType<ExchangeViewProps>;
  Message?: ComponentType<MessageViewProps>;
  TurnStatus?: ComponentType<TurnStatusViewProps>;
  ToolCard?: ComponentType<ToolCardProps>;
  /** Draws the text of a reply. It must keep that text from becoming HTML. */
  Markdown?: ComponentType<{ text: string; streaming?: boolean }>;
}

export interface Feedback {
  /** `undefined` when the person takes a rating back. */
  rating: 'up' | 'down' | undefined;
  message: Message;
  conversationKey: string | undefined;
}

export interface ViewOptions {
  /** Replaces parts, or the whole markdown renderer. */
  components?: ChatComponents;
  /** Replaces elements of the built-in renderer, allows remote images, turns maths on. */
  markdown?: MarkdownOptions;
  /** Draws data parts, by name. */
  dataParts?: Record<string, (data: unknown, message: Message) => ReactNode>;
  /** Shows thumbs up and down on replies. A rating shows as given once this returns or its promise resolves. */
  onFeedback?: (feedback: Feedback) => unknown;
  /** More controls beside a reply's Copy button. */
  messageActions?: (message: Message) => ReactNode;
  /** Shown with each failure, unknown outcome and loss of contact: a link to support, say. */
  failure?: ReactNode | ((problem: { turn?: Turn; contact?: Contact }) => ReactNode);
}

export const ViewContext = createContext<ViewOptions>({});

export const useView = () => useContext(ViewContext);

/** An object written inline is new on each render, and would redraw every message. */
export const useSame = <T>(value: T): T => useShallow((latest: T) => latest)(value);

export function useSameOptions(options: ViewOptions): ViewOptions {
  const elements = useSame(options.markdown?.components);
  const { allowImage, math } = options.markdown ?? {};
  return useSame({
    ...options,
    components: useSame(options.components),
    dataParts: useSame(options.dataParts),
    markdown: useMemo(() => ({ components: elements, allowImage, math }), [elements, allowImage, math]),
  });
}
