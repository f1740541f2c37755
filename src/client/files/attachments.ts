import { failedWith, type Attachment, type TurnFile } from '../../core/attachment.ts';
import { newId, type Stop } from '../platform.ts';
import { selectAttachments } from '../screen/selectors.ts';
import type { Collection } from '../storage/collection.ts';
import { watchForAbandonment, type TryLock } from '../storage/locks.ts';
import type { ChatStore } from '../store.ts';
import { admitFile, type RefusedFile } from './limits.ts';
import type { LoadFileWork } from './load-file-work.ts';

export type Attachments = ReturnType<typeof createAttachments>;

interface Needs {
  store: ChatStore;
  files: Collection<'attachment'>;
  loadFileWork: LoadFileWork;
  /** Removes the bytes of files that are no longer in use. */
  sweep: () => void;
  tryLock: TryLock;
}

/** The files in each conversation's composer. */
export function createAttachments({ store, files, loadFileWork, sweep, tryLock }: Needs) {
  const preparingHere = new Set<string>();
  /** Picked files that have not been read yet, because the code to read them failed to load. */
  const unread = new Map<string, File | undefined>();
  let lastAddedAt = 0;

  const filesIn = (conversationKey: string | undefined) =>
    selectAttachments({ chat: store.getState(), conversationKey });
  const limits = () => store.getState().rules.files;

  function update(id: string, change: Partial<Attachment>) {
    const file = files.get(id);
    if (file) files.set(id, { ...file, ...change });
  }

  function add(file: Omit<Attachment, 'addedAt'>) {
    // Files that are picked together keep their order.
    lastAddedAt = Math.max(Date.now(), lastAddedAt + 1);
    files.set(file.id, { ...file, addedAt: lastAddedAt });
  }

  async function prepare(id: string, picked?: File) {
    const attachment = files.get(id);
    const maxImageSide = limits()?.maxImageSide;
    if (!attachment || maxImageSide === undefined) return;
    preparingHere.add(id);
    // The lock tells other tabs that this one is still at work.
    const locking = tryLock(`file:${id}`);
    const removal = new AbortController();
    const stopWatching = files.subscribe((all) => {
      if (!all.has(id)) removal.abort();
    });
    update(id, {
      status: 'preparing',
      problem: undefined,
      code: undefined,
      detail: undefined,
      omitted: undefined,
      storedId: undefined,
    });

    unread.delete(id);
    const change = await loadFileWork().then(
      ({ prepareFile }) => prepareFile({ attachment, picked, maxImageSide, signal: removal.signal }),
      (error: unknown) => {
        unread.set(id, picked);
        return { ...failedWith('interrupted', error), code: 'load-failed' };
      },
    );
    // Clears `problem` too, in case another tab took this one for closed and marked the file.
    update(id, { status: 'ready', problem: undefined, ...change });
    // Its bytes may have been stored after the removal.
    if (removal.signal.aborted) sweep();
    stopWatching();
    preparingHere.delete(id);
    (await locking)?.();
  }

  /** Gives `undefined` if the code that could tell failed to load. */
  const hasBytes = (id: string) =>
    loadFileWork().then(
      async ({ blobs }) => (await blobs.get(id)) !== undefined,
      () => undefined,
    );

  /** Marks a file whose bytes are gone, or whose page closed while it was being prepared. */
  async function checkOn({ id, status, storedId }: Attachment) {
    if (status === 'ready' && !storedId && (await hasBytes(id)) === false) update(id, failedWith('lost'));
    await watchForAbandonment(tryLock, {
      lockName: `file:${id}`,
      isUnderWay: () =>
        store.getState().started && !preparingHere.has(id) && files.get(id)?.status === 'preparing',
      onAbandoned: () => update(id, failedWith('interrupted')),
    });
  }

  async function prepareIfBytesRemain(id: string) {
    if (limits()?.canUpload && (await hasBytes(id))) await prepare(id);
  }

  return {
    in: filesIn,
    remove: files.remove,

    attach(conversationKey: string | undefined, picked: Iterable<File>): RefusedFile[] {
      const refused: RefusedFile[] = [];
      const rules = limits();
      for (const file of picked) {
        const { name } = file;
        const verdict = rules
          ? admitFile(file, filesIn(conversationKey).length, rules)
          : ({ name, reason: 'unsupported' } as const);
        if ('reason' in verdict) {
          refused.push(verdict);
        } else {
          const id = newId();
          add({ id, name, ...verdict, conversationKey, status: 'preparing' });
          void prepare(id, file);
        }
      }
      return refused;
    },

    retry: (id: string) => {
      if (files.get(id)?.status === 'failed') void prepare(id, unread.get(id));
    },

    omit: (id: string) => {
      if (files.get(id)?.status === 'failed' && limits()?.allowOmit) update(id, { omitted: true });
    },

    move(from: string | undefined, to: string | undefined) {
      for (const { id } of filesIn(from)) update(id, { conversationKey: to });
    },

    /** Puts a turn's files back in the composer. */
    restore(
      conversationKey: string | undefined,
      list: readonly TurnFile[],
      { uploadAgain }: { uploadAgain: boolean },
    ) {
      for (const file of list) {
        add({ ...file, conversationKey, status: 'ready', ...(file.omitted && failedWith('interrupted')) });
        if (uploadAgain && file.storedId) void prepareIfBytesRemain(file.id);
      }
    },

    /** Checks on every file that is in a composer now, or comes to be. */
    watch(): Stop {
      for (const file of files.all()) void checkOn(file);
      return files.subscribe((now, before) => {
        for (const id of unread.keys()) if (!now.has(id)) unread.delete(id);
        // Later, so that a file that this tab has just added is by then being prepared.
        for (const file of now.values()) if (!before.has(file.id)) queueMicrotask(() => void checkOn(file));
      });
    },
  };
}
