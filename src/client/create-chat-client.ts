import { replaceEqualDeep } from '@tanstack/react-query';
import { actionsFor, type TurnAction } from '../core/turn-actions.ts';
import type { ChatClient } from './chat-client.ts';
import { createContext } from './context.ts';
import { createListCommands } from './conversation-list.ts';
import { createConversations } from './conversations.ts';
import type { Services } from './send/deliver.ts';
import { createAttachments } from './files/attachments.ts';
import { createHistoryCache } from './history-cache.ts';
import { createLifecycle } from './lifecycle.ts';
import { scopeOf, withDefaults, type ChatClientOptions } from './options.ts';
import { createPoller } from './read/poller.ts';
import { createReader } from './read/reader.ts';
import { createSender } from './send/sender.ts';
import { createSnapshots } from './snapshots.ts';
import { rulesOf } from './state.ts';
import { stop } from './send/stop.ts';
import { createTools } from './tools/connect-tools.ts';

const internals = new WeakMap<ChatClient, Services>();

/** For the hooks, which subscribe to each store and query apart. */
export function servicesOf(client: ChatClient): Services {
  const services = internals.get(client);
  if (!services) throw new Error('Turnwise: `client` must be the result of createChatClient().');
  return services;
}

/** Creates a chat client. It touches neither storage nor the network until `start()`. */
export function createChatClient(options: ChatClientOptions): ChatClient {
  let settings = withDefaults(options);
  const context = createContext(() => settings);
  const cache = createHistoryCache();
  const reader = createReader(context, cache);
  const poller = createPoller(context, cache, reader);
  const attachments = createAttachments(context);
  const conversations = createConversations(context, attachments);
  const services = { ...context, cache, reader, poller, conversations, attachments };
  const tools = createTools(services);
  const sender = createSender(services);
  const { store, turns, drafts } = context;

  const current = () => store.getState().conversationKey;
  const offering = (id: string, action: TurnAction) => {
    const turn = turns.get(id);
    return turn && actionsFor(turn, settings.allowDismiss).includes(action) ? turn : undefined;
  };
  const { start, reset, moveFrom } = createLifecycle(services, tools);

  const client: ChatClient = {
    start,
    reset,

    setOptions(next) {
      if (scopeOf(next) !== scopeOf(settings)) {
        throw new Error(
          'Turnwise: a client serves one user of one backend. Create another with createChatClient().',
        );
      }
      const previous = settings;
      settings = withDefaults(next);
      const { rules } = store.getState();
      const nextRules = replaceEqualDeep(rules, rulesOf(settings));
      if (nextRules !== rules) store.setState({ rules: nextRules });
      if (settings.tools !== previous.tools) context.declared.setState({ tools: settings.tools });
      if (settings.conversationKey !== previous.conversationKey) {
        store.setState({ conversationKey: settings.conversationKey || undefined });
      }
      // An object made inline on each render is the same storage.
      const kindOf = ({ storage }: typeof settings) => (typeof storage === 'object' ? 'custom' : storage);
      if (kindOf(settings) !== kindOf(previous)) moveFrom(previous.storage);
    },

    ...createSnapshots(services),
    ...createListCommands(services),

    send: (text) => sender.send(text),
    sendDraft() {
      const text = drafts.get(current());
      const files = attachments.in(current());
      return sender.send(text, files, (key) => {
        drafts.take(key, text);
        for (const { id } of files) attachments.remove(id);
      });
    },
    setDraft: (text) => drafts.set(current(), text),
    attach: (files) => attachments.attach(current(), files),
    removeAttachment: attachments.remove,
    retryAttachment: attachments.retry,
    omitAttachment: attachments.omit,
    answerCall: async (callId, answer) => tools.answer(current() ?? '', callId, answer),
    stop: () => stop(services, current() ?? ''),
    sendAgain: (id) => sender.sendAgain(id),
    async checkAgain() {
      const key = current();
      return key !== undefined && poller.readNow(key);
    },
    dismiss(id) {
      if (offering(id, 'dismiss')) turns.update(id, (turn) => ({ ...turn, dismissed: true }));
    },
    edit(id) {
      const turn = offering(id, 'edit');
      if (!turn?.content) return;
      drafts.append(turn.conversationKey, turn.content.text);
      attachments.restore(turn.conversationKey, turn.content.files);
      if (turn.status === 'not-sent') turns.withdraw(turn);
      else turns.save([{ ...turn, content: undefined }]);
    },

    openConversation: (key) => conversations.open(key || undefined),
    newConversation({ keepDraft = false } = {}) {
      if (keepDraft) conversations.moveDraft(current(), undefined);
      conversations.open(undefined);
    },
  };
  internals.set(client, services);
  return client;
}
