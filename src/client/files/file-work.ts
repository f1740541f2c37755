import type { Requests } from '../backend/requests.ts';
import type { Log } from '../log.ts';
import type { GetSettings } from '../options.ts';
import type { RecordStorage } from '../storage/record-storage.ts';
import type { StorageOption } from '../storage/storage.ts';
import type { ChatStore } from '../store.ts';
import { createBlobStore } from './blob-store.ts';
import { createOutgoingFiles } from './outgoing.ts';
import { createFilePreparer } from './prepare-file.ts';
import { createUploader } from './upload.ts';

export interface FileWorkNeeds {
  store: ChatStore;
  storage: RecordStorage;
  requests: Requests;
  settings: GetSettings;
  log: Log;
  /** Storages that the host has turned away from, and that may still hold bytes. */
  storagesToEmpty: StorageOption[];
}

export type FileWork = ReturnType<typeof createFileWork>;

/** All that handles the bytes of files. A chat in which nobody attaches one never loads it. */
export function createFileWork({ store, storage, requests, settings, log, storagesToEmpty }: FileWorkNeeds) {
  const blobs = createBlobStore({ storage, settings, storagesToEmpty });
  const upload = createUploader({ store, requests, settings, log });
  return {
    blobs,
    prepareFile: createFilePreparer({ blobs, upload, log }),
    outgoing: createOutgoingFiles({ blobs, upload, settings }),
  };
}
