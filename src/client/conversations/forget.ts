import { recordIdOf } from '../../core/tools/call-record.ts';
import type { ComposerContent } from '../send/composer-content.ts';
import type { Collections } from '../storage/collection.ts';
import type { TurnStore } from '../storage/turn-store.ts';
import type { CurrentConversation } from './current.ts';

interface Needs {
  current: CurrentConversation;
  composer: ComposerContent;
  turns: TurnStore;
  collections: Collections;
}

/** Removes what this browser holds of a conversation that the server has deleted. */
export function forgetConversation({ current, composer, turns, collections }: Needs, key: string) {
  // What was typed and never sent is not part of what the person deleted.
  composer.move(key, undefined);
  if (current.key() === key) current.open(undefined);
  for (const turn of turns.in(key)) turns.withdraw(turn);
  for (const call of collections.call.all()) {
    if (call.conversationKey === key) collections.call.remove(recordIdOf(call));
  }
  collections.conversation.remove(key);
  collections.seen.remove(key);
}
