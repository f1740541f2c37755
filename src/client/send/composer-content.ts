import { mayHaveLostUpload } from '../../core/turn-actions.ts';
import type { Turn } from '../../core/turn.ts';
import type { Attachments } from '../files/attachments.ts';
import type { Drafts } from '../storage/drafts.ts';

export type ComposerContent = ReturnType<typeof createComposerContent>;

/** A conversation's draft and files, which always travel together. */
export function createComposerContent({ drafts, attachments }: { drafts: Drafts; attachments: Attachments }) {
  return {
    /** What the composer holds now. `remove` takes just that out of it, and leaves whatever was added since. */
    read(key: string | undefined) {
      const text = drafts.get(key);
      const files = attachments.in(key);
      function remove() {
        drafts.removeSent(key, text);
        for (const { id } of files) attachments.remove(id);
      }
      return { text, files, remove };
    },

    move(from: string | undefined, to: string | undefined) {
      drafts.move(from, to);
      attachments.move(from, to);
    },

    /** Puts a turn's text and files back, after whatever is there. */
    restore(turn: Turn) {
      const { text = '', files = [] } = turn.content ?? {};
      drafts.append(turn.conversationKey, text);
      attachments.restore(turn.conversationKey, files, { uploadAgain: mayHaveLostUpload(turn) });
    },
  };
}
