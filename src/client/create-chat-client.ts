import { replaceEqualDeep } from '@tanstack/react-query';
import { actionsFor, type TurnAction } from '../core/turn-actions.ts';
import type { ChatClient } from './chat-client.ts';
import { connectStorage, connectTurns } from './connect.ts';
import { createContext } from './context.ts';
import { createConversations } from './conversations.ts';
import type { Services } from './deliver.ts';
import { createHistoryCache } from './history-cache.ts';
import { scopeOf, withDefaults, type ChatClientOptions } from './options.ts';
import { createPoller } from './poller.ts';
import { createReader } from './reader.ts';
import { createSender } from './sender.ts';
import { createSnapshots } from './snapshots.ts';
import { rulesOf } from './state.ts';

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
  const conversations = createConversations(context);
  const services = { ...context, cache, reader, poller, conversations };
  const sender = createSender(services);
  const { store, turns, drafts, calls, vault } = context;

  const current = () => store.getState().conversationKey;
  const offering = (id: string, action: TurnAction) => {
    const turn = turns.get(id);
    return turn && actionsFor(turn, settings.allowDismiss).includes(action) ? turn : undefined;
  };
  const users = new Set<object>();
  let stopStorage: (() => void) | undefined;
  let stopTurns: (() => void) | undefined;

  function stopIfUnused() {
    if (users.size > 0 || !store.getState().started) return;
    calls.close();
    stopTurns?.();
    stopStorage?.();
    store.setState({ started: false });
  }

  const client: ChatClient = {
    start() {
      const user = {};
      users.add(user);
      if (!store.getState().started) {
        calls.open();
        stopStorage = connectStorage(services);
        store.setState({ started: true });
        stopTurns = connectTurns(services, sender);
      }
      // Later, since StrictMode stops and starts again at once.
      return () => (users.delete(user), queueMicrotask(stopIfUnused));
    },

    setOptions(next) {
      if (scopeOf(next) !== scopeOf(settings)) {
        throw new Error(
          'Turnwise: a client serves one user of one backend. Create another with createChatClient().',
        );
      }
      const previous = settings;
      settings = withDefaults(next);
      const { rules, started } = store.getState();
      const nextRules = replaceEqualDeep(rules, rulesOf(settings));
      if (nextRules !== rules) store.setState({ rules: nextRules });
      if (settings.conversationKey !== previous.conversationKey) {
        store.setState({ conversationKey: settings.conversationKey || undefined });
      }
      // An object made inline on each render is the same storage.
      const kindOf = ({ storage }: typeof settings) => (typeof storage === 'object' ? 'custom' : storage);
      if (started && kindOf(settings) !== kindOf(previous)) {
        stopStorage?.();
        vault.clear();
        store.setState({ started: false });
        stopStorage = connectStorage(services);
        store.setState({ started: true });
      }
    },

    ...createSnapshots(services),

    send: (text) => sender.send(text),
    sendDraft() {
      const text = drafts.get(current());
      return sender.send(text, (key) => drafts.take(key, text));
    },
    setDraft: (text) => drafts.set(current(), text),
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
      turns.withdraw(turn);
    },

    openConversation: (key) => conversations.open(key || undefined),
    newConversation({ keepDraft = false } = {}) {
      if (keepDraft) drafts.move(current(), undefined);
      conversations.open(undefined);
    },
  };
  internals.set(client, services);
  return client;
}
