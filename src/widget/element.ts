import { messageOf } from '../core/failure.ts';
import type { Locale } from '../locales/locale.ts';
import launcherStyles from '../styles/launcher.css?inline';
import hostStyles from './host.css?inline';
import { LOCALE_LOADERS } from './locales.ts';
import type { Mounted } from './mount.tsx';
import { hasUnfinishedBusiness } from './peek.ts';
import { ATTRIBUTES, readSettings } from './settings.ts';
import { shieldKeys } from './shield-keys.ts';
import { createStandIn } from './stand-in.ts';
import type { Emit, WidgetCommands, WidgetEvents, WidgetProperties } from './types.ts';

const PROPERTIES = [
  'backend',
  'headers',
  'getToken',
  'tools',
  'upload',
  'context',
  'attachments',
  'polling',
  'allowDismiss',
  'maxMessageLength',
  'strings',
  'markdown',
  'onFeedback',
] as const satisfies (keyof WidgetProperties)[];

const VARIABLES = ['accent', 'offset-x', 'offset-y', 'layer'] as const;

/** All that the script says before the chat, with its table of strings, has loaded. */
const ENGLISH = {
  'widget.open': 'Open chat',
  'widget.unavailable': "The chat couldn't be loaded.",
  'widget.misconfigured': "This chat isn't set up correctly.",
};

/** It is made on demand, since a server has no `HTMLElement` to extend. */
export const createElementClass = (): CustomElementConstructor =>
  class TurnwiseChat extends HTMLElement implements WidgetCommands {
    static observedAttributes = ATTRIBUTES;

    static {
      for (const name of PROPERTIES) {
        Object.defineProperty(this.prototype, name, {
          get(this: TurnwiseChat) {
            return this.#properties[name];
          },
          set(this: TurnwiseChat, value: unknown) {
            if (name === 'backend' && typeof value === 'string') return this.setAttribute(name, value);
            this.#properties = { ...this.#properties, [name]: value ?? undefined };
            this.attributeChangedCallback();
          },
        });
      }
    }

    #root = this.attachShadow({ mode: 'open' });
    // The empty title keeps the host's `title` from becoming a tooltip.
    #box = Object.assign(document.createElement('div'), { title: '' });
    #standIn = createStandIn(() => void (this.#asked && !this.#loading ? this.close() : this.open()));
    #properties: Omit<WidgetProperties, 'backend'> & {
      backend?: Exclude<WidgetProperties['backend'], string>;
    } = {};
    #connection: AbortController | undefined;
    #locale: Locale | undefined;
    #localeName: string | undefined;
    #chat: Mounted | undefined;
    #loading: Promise<void> | undefined;
    #asked = false;
    #failed = false;
    #due = false;
    #reported = '';

    constructor() {
      super();
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(hostStyles + launcherStyles);
      this.#root.adoptedStyleSheets = [sheet];
      this.#box.style.display = 'contents';
      this.#root.append(this.#box);
      // A property that was set before the upgrade hides the accessor.
      for (const name of PROPERTIES) {
        const early = Object.getOwnPropertyDescriptor(this, name);
        if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
      }
    }

    connectedCallback() {
      if (!this.#connection) shieldKeys(this.#root, (this.#connection = new AbortController()).signal);
      this.attributeChangedCallback();
    }

    disconnectedCallback() {
      this.attributeChangedCallback();
    }

    /** Later, so that a move, or a new user with their new headers, is one change. */
    attributeChangedCallback() {
      if (!this.#due) queueMicrotask(() => this.#due && this.#draw());
      this.#due = true;
    }

    #emit: Emit = (type, detail) => {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    };

    #report = (kind: WidgetEvents['turnwise-error']['kind'], error: unknown) => {
      const message = messageOf(error);
      console.error(`<turnwise-chat>: ${message}`);
      this.#emit('turnwise-error', { kind, message });
    };

    #given = () => ({
      ...readSettings(this, this.#properties.backend),
      properties: this.#properties,
      locale: this.#locale,
    });

    #draw() {
      this.#due = false;
      const given = this.#given();
      const { settings, problems, backendId } = given;
      if (!this.isConnected || !backendId) this.#chat = void this.#chat?.unmount();
      if (!this.isConnected) return void (this.#connection = void this.#connection?.abort());

      if (this.#reported !== (this.#reported = problems.join(' ')) && this.#reported)
        this.#report('settings', this.#reported);
      for (const name of VARIABLES) this.#box.style.setProperty(`--turnwise-${name}`, settings[name] ?? '');
      if (this.#localeName !== settings.locale) void this.#loadLocale((this.#localeName = settings.locale));
      if (this.#chat?.lacksBackend(given)) {
        this.#chat = void this.#chat.unmount();
        this.#load();
      }
      if (this.#chat) return this.#chat.draw(given);

      const inline = settings.mode === 'inline';
      const words = { ...ENGLISH, ...this.#locale?.strings, ...this.#properties.strings };
      const trouble = backendId ? this.#failed && 'widget.unavailable' : 'widget.misconfigured';
      const notice = trouble && (inline || this.#asked) ? words[trouble] : undefined;
      this.#standIn.draw({ settings, label: words['widget.open'], loading: !!this.#loading, notice });
      if (!this.#standIn.frame.parentNode) this.#box.append(this.#standIn.frame);
      const wanted = backendId && (inline || hasUnfinishedBusiness(backendId, settings, this.id));
      if (wanted && !this.#failed) this.#load();
    }

    async #loadLocale(name = '') {
      const locale = await LOCALE_LOADERS[name]?.().catch(
        (error: unknown) => void this.#report('load', error),
      );
      if (name === (this.#localeName ?? '')) this.#locale = locale;
      this.#draw();
    }

    #load() {
      this.#loading ??= import('./mount.tsx')
        .then(async ({ mount, lacksBackend, loadBackend }) => {
          if (lacksBackend(this.#given())) await loadBackend();
          const wasFocused = this.#root.activeElement;
          this.#standIn.frame.remove();
          this.#failed = false;
          this.#chat = mount(this, this.#box, this.#emit, this.#report);
          this.#draw();
          if (wasFocused) this.#box.querySelector('button')?.focus();
        })
        .catch((error: unknown) => ((this.#failed = true), this.#report('load', error)))
        .finally(() => ((this.#loading = undefined), this.#draw()));
    }

    /** Runs a command once the chat has loaded. It gives nothing, and never throws, if it cannot. */
    async #command<T>(run: (chat: Mounted) => T | Promise<T>): Promise<T | undefined> {
      if (!this.#chat && this.isConnected && this.#given().backendId) this.#load();
      this.#draw();
      await this.#loading;
      return this.#chat && run(this.#chat);
    }

    async open() {
      this.#asked = true;
      await this.#command((chat) => this.#asked && chat.open());
    }

    async close() {
      this.#asked = false;
      this.#draw();
      await this.#loading;
      this.#chat?.close();
    }

    async prefill(text: string) {
      await this.#command((chat) => chat.prefill(String(text)));
      await this.open();
    }

    async send(text: string) {
      return (
        (await this.#command((chat) => chat.send(String(text ?? '')))) ?? { held: 'unavailable' as const }
      );
    }

    async newConversation() {
      await this.#command((chat) => chat.newConversation());
    }

    async reset() {
      // As it stands now: the page may name the next user before the chat has loaded.
      const given = this.#given();
      const done = await this.#command((chat) => chat.reset(given));
      if (done !== undefined || !given.backendId) return !!done;
      return import('./mount.tsx').then(
        ({ reset }) => reset(this, given, this.#report),
        () => false,
      );
    }
  };
