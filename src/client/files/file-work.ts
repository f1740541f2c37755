import type { Attachment, FileProblem, TurnFile } from '../../core/attachment.ts';
import type { OutgoingFile } from '../../core/backend.ts';
import { BackendError, messageOf } from '../../core/failure.ts';
import type { Context } from '../context.ts';
import { PROPAGATION_MS } from '../storage/locks.ts';
import { sleep } from '../platform.ts';
import type { StorageOption } from '../storage/storage.ts';
import { readDataUrl, readImage, readText } from './read-file.ts';
import { createShelf } from './shelf.ts';

const UPLOAD_TIMEOUT_MS = 10 * 60_000;

const failed = (problem: FileProblem, error?: unknown): Partial<Attachment> => ({
  status: 'failed',
  problem,
  detail: error === undefined ? undefined : messageOf(error),
});

/** Reads, scales and uploads files. It is loaded only once there is one. */
export function createFileWork(
  context: Context,
  left: StorageOption[],
  update: (id: string, change: Partial<Attachment>) => void,
  onProgress: (id: string, fraction: number) => void,
) {
  const { store, records, calls, settings, tryLock } = context;
  const shelf = createShelf(context, left);

  async function upload({ id, name, mimeType }: Attachment, blob: Blob): Promise<Partial<Attachment>> {
    const removed = new AbortController();
    const { attachments } = records;
    if (!attachments.get(id)) return {};
    const stopWatching = attachments.store.subscribe((all) => all.has(id) || removed.abort());
    try {
      const stored = await calls.make(UPLOAD_TIMEOUT_MS, async ({ signal }) =>
        settings().upload?.(new File([blob], name, { type: mimeType }), {
          signal: AbortSignal.any([signal, removed.signal]),
          onProgress: (fraction) => onProgress(id, fraction),
        }),
      );
      // Any other id would make the turn's stored record unreadable.
      return typeof stored?.id === 'string' && stored.id
        ? { storedId: stored.id }
        : failed('upload-failed', 'upload() must return { id }, with a string as the id.');
    } catch (error) {
      return calls.isOpen() ? failed('upload-failed', error) : failed('interrupted');
    } finally {
      stopWatching();
    }
  }

  /** Gives what changes in the attachment. `picked` is absent when an earlier try is repeated. */
  async function prepare(attachment: Attachment, picked?: File): Promise<Partial<Attachment>> {
    const { id, kind, mimeType } = attachment;
    // A copy, since a picked file stops being readable when it changes on disk.
    const blob = picked ? new Blob([await picked.arrayBuffer()], { type: mimeType }) : await shelf.load(id);
    if (!blob) return failed('lost');
    if (kind === 'text' && (await readText(blob)) === undefined) return failed('not-utf8');
    const read = () => readImage(blob, store.getState().rules.files!.maxImageSide);
    if (kind === 'image') {
      const image = await read();
      await shelf.put(id, image.blob);
      return { preview: image.preview, mimeType: image.blob.type };
    }
    await shelf.put(id, blob);
    if (kind === 'text') return {};
    const image = mimeType.startsWith('image/') ? await read().catch(() => undefined) : undefined;
    return { preview: image?.preview, ...(await upload(attachment, blob)) };
  }

  async function toOutgoing({
    id,
    name,
    mimeType,
    kind,
    storedId,
    omitted,
  }: TurnFile): Promise<OutgoingFile> {
    if (omitted) return { name, mimeType, kind: 'omitted' };
    if (storedId) return { name, mimeType, kind: 'stored', id: storedId };
    const blob = await shelf.load(id);
    if (!blob) throw new BackendError('file-missing', name);
    if (kind === 'image') return { name, mimeType, kind, base64: (await readDataUrl(blob)).split(',')[1]! };
    return { name, mimeType, kind: 'text', text: await blob.text() };
  }

  /** Marks a file whose page closed while it was being prepared, or whose bytes are gone. */
  async function review({ id, status, storedId }: Attachment, isInHand: () => boolean) {
    const isPreparing = () => records.attachments.get(id)?.status === 'preparing';
    if (status === 'ready' && !storedId && !(await shelf.load(id))) update(id, failed('lost'));
    while (isPreparing() && !isInHand() && calls.isOpen()) {
      const release = await tryLock(`file:${id}`);
      await sleep(release ? PROPAGATION_MS : 1_000);
      if (release && isPreparing()) update(id, failed('interrupted'));
      release?.();
    }
  }

  return {
    sweep: shelf.sweep,
    review,
    prepare: (attachment: Attachment, picked?: File) =>
      prepare(attachment, picked).catch((error: unknown) => failed('unreadable', error)),
    toOutgoing: (files: readonly TurnFile[]) => Promise.all(files.map(toOutgoing)),
  };
}
