import { Component, createRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { ChatClient } from '../client/chat-client.ts';
import { createChatClient, servicesOf } from '../client/create-chat-client.ts';
import { scopeOf } from '../client/options.ts';
import { ChatWidget, type ChatWidgetHandle } from '../components/widget/chat-widget.tsx';
import { textOf } from '../core/message.ts';
import { isFinal, type Turn } from '../core/turn.ts';
import { en } from '../locales/en.ts';
import styles from '../styles/chat.css?inline';
import { lacksBackend, loadBackend } from './backends.ts';
import type { Given } from './config.ts';
import { toProps } from './to-props.tsx';
import type { Emit, WidgetEvents } from './types.ts';

export { lacksBackend, loadBackend };

export type Mounted = ReturnType<typeof mount>;

type Report = (kind: WidgetEvents['turnwise-error']['kind'], error: unknown) => void;

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** Nothing is thrown into the host's page. New settings get another try. */
class Guard extends Component<{ given: Given; report: Report; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });

  override componentDidCatch(error: unknown) {
    this.props.report('render', error);
  }

  override componentDidUpdate({ given }: { given: Given }, before: { failed: boolean }) {
    if (before.failed && given !== this.props.given) this.setState({ failed: false });
  }

  override render() {
    const { given, children } = this.props;
    return this.state.failed ? (
      <div
        className="turnwise-widget"
        data-mode={given.settings.mode}
        data-position={given.settings.position}
        data-theme={given.settings.theme}
      >
        <p className="turnwise-notice" part="notice" role="alert">
          {(given.locale ?? en).strings['widget.misconfigured']}
        </p>
      </div>
    ) : (
      children
    );
  }
}

/** Puts `<ChatWidget>` in the element's shadow root, and connects its commands and events. */
export function mount(host: HTMLElement, box: HTMLElement, emit: Emit, report: Report) {
  const shadow = host.shadowRoot!;
  if (!shadow.adoptedStyleSheets.includes(sheet))
    shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
  const root = createRoot(box);
  const widget = createRef<ChatWidgetHandle>();

  function onTurnChange(turn: Turn) {
    emit('turnwise-turn-change', { turn });
    const state =
      isFinal(turn) && widget.current && servicesOf(widget.current.client).cache.state(turn.conversationKey);
    const message =
      state &&
      state.messages.findLast(({ role, runId = '' }) => role === 'assistant' && turn.runIds.includes(runId));
    if (message && textOf(message)) emit('turnwise-reply', { turn, message, text: textOf(message) });
  }

  function Widget({ given }: { given: Given }) {
    return (
      <ChatWidget
        ref={widget}
        {...toProps(host, given)}
        onTurnChange={onTurnChange}
        // Later, since a listener may change the element in the middle of a render.
        onOpenChange={(open) => queueMicrotask(() => emit(open ? 'turnwise-open' : 'turnwise-close', null))}
        onUnreadChange={(count) => queueMicrotask(() => emit('turnwise-unread', { count }))}
        onStorageError={(error) => queueMicrotask(() => report('storage', error))}
      />
    );
  }

  let drawn: Given;
  /** At once, so that a command that follows a change of user acts for the new one. */
  function draw(given: Given) {
    drawn = given;
    flushSync(() =>
      root.render(
        <Guard given={given} report={report}>
          <Widget given={given} />
        </Guard>,
      ),
    );
  }

  // A slot is drawn only while the page fills it.
  const children = new MutationObserver(() => draw(drawn));
  children.observe(host, { childList: true });

  return {
    draw,
    lacksBackend,
    unmount: () => (children.disconnect(), root.unmount()),
    open: () => flushSync(() => widget.current?.open()),
    close: () => flushSync(() => widget.current?.close()),
    send: (text: string) => widget.current?.client.send(text),
    newConversation: () => widget.current?.client.newConversation(),
    prefill(text: string) {
      const client = widget.current?.client;
      const draft = client?.getSnapshot().draft ?? '';
      if (!draft.includes(text)) client?.setDraft(draft ? `${draft}\n\n${text}` : text);
    },
    reset(given: Given) {
      flushSync(() => widget.current?.close());
      return reset(host, given, report, widget.current?.client);
    },
  };
}

/** It needs no chat on screen, since a sign-out may take the element away or name the next user. */
export async function reset(host: HTMLElement, given: Given, report: Report, shown?: ChatClient) {
  try {
    if (lacksBackend(given)) await loadBackend();
    const options = toProps(host, given);
    const client = shown && servicesOf(shown).scope === scopeOf(options) ? shown : createChatClient(options);
    const stop = client.start();
    const resetting = client.reset();
    stop();
    return (await resetting, true);
  } catch (error) {
    return (report('reset', error), false);
  }
}
