import type { FileRules } from '../client/files/limits.ts';
import { selectAttachments } from '../client/screen/selectors.ts';
import type { Attachment } from '../core/attachment.ts';
import { useScreen } from './internal/use-screen.ts';

export interface AttachmentsState {
  attachments: readonly Attachment[];
  /** How far each upload has come, from 0 to 1, by attachment id. */
  progress: Readonly<Record<string, number | undefined>>;
  /** The limits in force. Absent where files cannot be attached. */
  limits: FileRules | undefined;
}

export const useAttachedFiles = (): readonly Attachment[] => useScreen(selectAttachments);

export const useFileLimits = () => useScreen(({ chat }) => chat.rules.files);

/** The files in the composer. `useChatClient()` has the commands that change them. */
export function useAttachments(): AttachmentsState {
  return {
    attachments: useAttachedFiles(),
    progress: useScreen(({ chat }) => chat.uploadProgress),
    limits: useFileLimits(),
  };
}
