import { forwardRef, useImperativeHandle, type ReactNode } from 'react';
import type { ChatClient } from '../../client/chat-client.ts';
import { ChatProvider, type ChatSource } from '../../hooks/chat-provider.tsx';
import { useChatClient } from '../../hooks/use-chat-client.ts';
import { en } from '../../locales/en.ts';
import { IconButton } from '../../ui/button.tsx';
import { Chat, type ChatLayout, type ChatProps } from '../chat.tsx';
import { useLocale, wordsOf } from '../internal/use-words.ts';
import { Launcher } from './launcher.tsx';
import { useWidgetFocus } from './use-widget-focus.ts';
import {
  useReportClosed,
  useWidgetState,
  type WidgetStateOptions,
} from '../../hooks/internal/use-widget-state.ts';
import { WidgetPanel } from './widget-panel.tsx';

export interface WidgetLayout extends ChatLayout, WidgetStateOptions {
  /** A window above a launcher, a full-height side panel, or a chat in the page. Default `floating`. */
  mode?: 'floating' | 'panel' | 'inline';
  /** The side of the screen. Default `right`, or `left` for a right-to-left locale. */
  position?: 'left' | 'right';
  /** The heading. Default "Chat"; an inline chat has none. */
  title?: string;
  /** Shown in the header, after the title. */
  header?: ReactNode;
}

export type ChatWidgetProps = ChatSource & WidgetLayout;

export interface ChatWidgetHandle {
  /** Opens it and moves focus there. */
  open: () => void;
  close: () => void;
  client: ChatClient;
}

/** A component, so that its effect runs before those of the chat that follows it, which start the client. */
function ReportClosed({ closed }: { closed: boolean }) {
  useReportClosed(closed);
  return null;
}

const Frame = forwardRef<ChatWidgetHandle, ChatWidgetProps>(function Frame(props, ref) {
  const {
    mode = 'floating',
    position,
    locale = en,
    dir = locale.dir,
    theme,
    className,
    style,
    header,
  } = props;
  const client = useChatClient();
  const words = wordsOf(useLocale(locale, props.strings));
  const inline = mode === 'inline';
  const { open, setOpen, unread } = useWidgetState(props, inline);
  const { frameRef, launcherRef, show, hide } = useWidgetFocus({ open, setOpen, inline });
  const title = props.title ?? (inline ? undefined : words('widget.title'));
  useImperativeHandle(ref, () => ({ open: show, close: hide, client }));

  const heading = (title !== undefined || header) && (
    <>
      <bdi className="turnwise-title" part="title">
        {title}
      </bdi>
      {header}
      {!inline && <IconButton icon="close" label={words('widget.close')} part="close" onClick={hide} />}
    </>
  );
  // The chat shares the widget's client. The class and style belong to the frame.
  const chatProps = { ...props, client, header: heading, className: undefined, style: undefined };
  const chat = <Chat {...(chatProps as ChatProps)} />;

  return (
    <div
      ref={frameRef}
      className={className ? `turnwise-widget ${className}` : 'turnwise-widget'}
      style={style}
      dir={dir}
      lang={locale.lang}
      data-mode={mode}
      data-position={position}
      data-theme={theme}
      data-open={open ? '' : undefined}
    >
      <ReportClosed closed={!open} />
      {inline ? (
        chat
      ) : (
        <>
          <Launcher ref={launcherRef} words={words} open={open} unread={unread} onClick={show} />
          <WidgetPanel label={title ?? ''} open={open} onClose={hide}>
            {chat}
          </WidgetPanel>
        </>
      )}
    </div>
  );
});

/** A chat behind a launcher. While it is closed, it still follows its turns, and counts those that end as unread. */
export const ChatWidget = forwardRef<ChatWidgetHandle, ChatWidgetProps>(function ChatWidget(props, ref) {
  return (
    <ChatProvider {...props}>
      <Frame ref={ref} {...props} />
    </ChatProvider>
  );
});
