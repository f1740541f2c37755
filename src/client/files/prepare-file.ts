import { failedWith, type Attachment } from '../../core/attachment.ts';
import { CancelledRequest } from '../backend/requests.ts';
import type { Log } from '../log.ts';
import type { BlobStore } from './blob-store.ts';
import { readImage, readText } from './read-file.ts';
import type { UploadFile } from './upload.ts';

interface Preparation {
  attachment: Attachment;
  /** Absent when an earlier try is repeated from the stored bytes. */
  picked?: File;
  maxImageSide: number;
  /** Aborts if the person removes the file. */
  signal: AbortSignal;
}

/** Reads, scales and uploads a file, and gives what changes in its attachment. It never rejects. */
export type PrepareFile = (preparation: Preparation) => Promise<Partial<Attachment>>;

export function createFilePreparer({
  blobs,
  upload,
  log,
}: {
  blobs: BlobStore;
  upload: UploadFile;
  log: Log;
}): PrepareFile {
  async function uploadWithPreview({ attachment, maxImageSide, signal }: Preparation, blob: Blob) {
    // The server may take a picture that this browser cannot decode. It then goes without a preview.
    const isImage = attachment.mimeType.startsWith('image/');
    const image = isImage ? await readImage(blob, maxImageSide).catch(() => undefined) : undefined;
    const preview = image?.preview;
    try {
      return { preview, storedId: await upload(attachment, blob, signal) };
    } catch (error) {
      return {
        preview,
        ...(error instanceof CancelledRequest
          ? failedWith('interrupted')
          : failedWith('upload-failed', error)),
      };
    }
  }

  async function prepare(preparation: Preparation): Promise<Partial<Attachment>> {
    const { attachment, picked, maxImageSide } = preparation;
    const { id, kind, mimeType } = attachment;
    // A copy, since a picked file stops being readable when it changes on disk.
    const blob = picked ? new Blob([await picked.arrayBuffer()], { type: mimeType }) : await blobs.get(id);
    if (!blob) return failedWith('lost');
    if (kind === 'image') {
      const image = await readImage(blob, maxImageSide);
      await blobs.set(id, image.blob);
      return { preview: image.preview, mimeType: image.blob.type };
    }
    if (kind === 'text' && (await readText(blob)) === undefined) return failedWith('not-utf8');
    await blobs.set(id, blob);
    return kind === 'text' ? {} : uploadWithPreview(preparation, blob);
  }

  return (preparation) =>
    prepare(preparation).catch((error: unknown) => {
      log.failure('readFile', error);
      return failedWith('unreadable', error);
    });
}
