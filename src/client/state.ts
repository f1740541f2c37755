import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Failure } from '../core/failure.ts';
import type { TurnRecord } from '../core/turn.ts';
import { fileRulesOf } from './files/limits.ts';
import type { Settings } from './options.ts';

/** What this browser knows. What the server knows is in the query cache. */
export interface ChatState {
  /** Storage has been read. */
  started: boolean;
  /** Counts the times that a storage was opened. */
  storageEpoch?: number;
  /** How often everything has been cleared, from this tab or another. */
  resets?: number;
  /** The widget around the chat is closed. */
  closed?: boolean;
  /** Absent for a new conversation that nothing has been sent in. */
  conversationKey: string | undefined;
  /** Of all conversations, oldest first. */
  turns: readonly TurnRecord[];
  /** Why the latest read failed, by conversation. */
  failures: ReadonlyMap<string, Failure>;
  /** The settings that decide what is on screen. */
  rules: ReturnType<typeof rulesOf>;
}

export type ChatStore = StoreApi<ChatState>;

export function rulesOf(settings: Settings) {
  const {
    maxMessageLength,
    allowDismiss,
    policy,
    sendWhileBusy,
    visible,
    backend,
    attachments = {},
  } = settings;
  const files = backend.files && attachments ? fileRulesOf(attachments, !!settings.upload) : undefined;
  return {
    ...{ maxMessageLength, allowDismiss, policy, sendWhileBusy, visible, files },
    filesRequired: files?.required ?? true,
    canStop: !!backend.cancel,
    canDecide: !!backend.decide,
    canRename: !!backend.renameConversation,
    canDelete: !!backend.deleteConversation,
  };
}

export function createChatStore(settings: Settings): ChatStore {
  return createStore<ChatState>(() => ({
    started: false,
    conversationKey: settings.conversationKey || undefined,
    turns: [],
    failures: new Map(),
    rules: rulesOf(settings),
  }));
}

export function turnsIn(turns: readonly TurnRecord[], key: string | undefined): TurnRecord[] {
  return turns.filter((turn) => turn.conversationKey === key && !turn.withdrawn);
}
