import type { TurnFile } from '../../core/attachment.ts';
import { CancelledRequest, type Requests } from '../backend/requests.ts';
import type { Log } from '../log.ts';
import type { GetSettings } from '../options.ts';
import type { ChatStore } from '../store.ts';

const UPLOAD_TIMEOUT_MS = 10 * 60_000;

/** Stores a file through the host's `upload`, and gives the server's id for it. */
export type UploadFile = (file: TurnFile, blob: Blob, signal?: AbortSignal) => Promise<string>;

interface Needs {
  store: ChatStore;
  requests: Requests;
  settings: GetSettings;
  log: Log;
}

export function createUploader({ store, requests, settings, log }: Needs): UploadFile {
  return async ({ id, name, mimeType }, blob, signal) => {
    const showProgress = (fraction: number | undefined) =>
      store.setState(({ uploadProgress }) => ({ uploadProgress: { ...uploadProgress, [id]: fraction } }));
    try {
      const file = new File([blob], name, { type: mimeType });
      const stored = await requests.run({ timeoutMs: UPLOAD_TIMEOUT_MS, signal }, (options) =>
        settings().upload?.(file, { ...options, onProgress: showProgress }),
      );
      if (typeof stored?.id !== 'string' || stored.id === '') {
        throw new Error('upload() must return { id }, with a string as the id.');
      }
      return stored.id;
    } catch (error) {
      if (!(error instanceof CancelledRequest)) log.failure('upload', error);
      throw error;
    } finally {
      showProgress(undefined);
    }
  };
}
