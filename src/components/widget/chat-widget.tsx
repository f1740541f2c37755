import { forwardRef, useImperativeHandle, useRef, type ReactNode } from 'react';
import type { ChatClient } from '../../client/chat-client.ts';
import { ChatProvider, useChatClient, type ChatSource } from '../../hooks/chat-provider.tsx';
import { useLayoutEffectInBrowser } from '../../hooks/use-layout-effect-in-browser.ts';
import { en } from '../../locales/en.ts';
import { Chat, type ChatLayout, type ChatProps } from '../chat.tsx';
import { IconButton } from '../../ui/icon.tsx';
import { Launcher } from './launcher.tsx';
import { isTouchOnly } from '../internal/touch.ts';
import { TellClosed, useWidgetState, type WidgetStateOptions } from './use-widget-state.ts';
import { useLocale, wordsOf } from '../internal/use-words.ts';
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
  const frame = useRef<HTMLDivElement>(null);
  const launcher = useRef<HTMLButtonElement>(null);
  const opener = useRef<Element | null>(null);
  /** Focus moves only for a person or a command, never for a restored state. */
  const moveFocus = useRef(false);
  const title = props.title ?? (inline ? undefined : words('widget.title'));

  function focusChat() {
    const target = isTouchOnly() ? '.turnwise-transcript' : '.turnwise-input';
    frame.current?.querySelector<HTMLElement>(target)?.focus({ preventScroll: !inline });
  }

  function show() {
    if (open) return focusChat();
    opener.current = document.activeElement;
    moveFocus.current = true;
    setOpen(true);
  }

  function hide() {
    if (!open || inline) return;
    // Not the frame's own `:focus-within`, which a modal dialog does not pass on.
    moveFocus.current = Boolean(frame.current?.querySelector(':focus-within'));
    setOpen(false);
  }

  useLayoutEffectInBrowser(() => {
    if (!moveFocus.current) return;
    moveFocus.current = false;
    if (open) return focusChat();
    launcher.current?.focus();
    // The page's own button, if that is what opened it. The body and a shadow host take no focus.
    if (opener.current !== document.body) (opener.current as HTMLElement | null)?.focus();
  }, [open]);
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
  const chat = (
    <Chat {...({ ...props, client, header: heading, className: undefined, style: undefined } as ChatProps)} />
  );

  return (
    <div
      ref={frame}
      className={className ? `turnwise-widget ${className}` : 'turnwise-widget'}
      {...{ style, dir }}
      lang={locale.lang}
      data-mode={mode}
      data-position={position}
      data-theme={theme}
      data-open={open ? '' : undefined}
    >
      <TellClosed closed={!open} />
      {inline ? (
        chat
      ) : (
        <>
          <Launcher ref={launcher} {...{ words, open, unread }} onClick={show} />
          <WidgetPanel label={title ?? ''} open={open} onClose={hide}>
            {chat}
          </WidgetPanel>
        </>
      )}
    </div>
  );
});

/** A chat behind a launcher. While it is closed, turns go on being reconciled and count as unread. */
export const ChatWidget = forwardRef<ChatWidgetHandle, ChatWidgetProps>(function ChatWidget(props, ref) {
  return (
    <ChatProvider {...props}>
      <Frame ref={ref} {...props} />
    </ChatProvider>
  );
});
