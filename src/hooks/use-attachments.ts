import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { attachmentsIn } from '../client/files/attachments.ts';
import type { FileRules } from '../client/files/limits.ts';
import type { Attachment } from '../core/attachment.ts';
import { useChatState, useConversationKey, useServices } from './use-stores.ts';

export interface AttachmentsState {
  attachments: readonly Attachment[];
  /** How far each upload has come, from 0 to 1, by attachment id. */
  progress: Readonly<Record<string, number | undefined>>;
  /** The limits in force. Absent where files cannot be attached. */
  limits: FileRules | undefined;
}

export function useAttachedFiles(): readonly Attachment[] {
  const key = useConversationKey();
  return useStore(
    useServices().records.attachments.store,
    useShallow((all) => attachmentsIn(all, key)),
  );
}

/** The files in the composer. `useChatClient()` has the commands that change them. */
export function useAttachments(): AttachmentsState {
  return {
    attachments: useAttachedFiles(),
    progress: useStore(useServices().attachments.progress),
    limits: useChatState((chat) => chat.rules.files),
  };
}
