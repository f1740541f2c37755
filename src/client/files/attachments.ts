import { createStore } from 'zustand/vanilla';
import type { Attachment, TurnFile } from '../../core/attachment.ts';
import { messageOf } from '../../core/failure.ts';
import type { Context } from '../context.ts';
import { newId, onDemand } from '../platform.ts';
import type { StorageOption } from '../storage/storage.ts';
import { admitFile, type RefusedFile } from './limits.ts';

export type Attachments = ReturnType<typeof createAttachments>;

export const attachmentsIn = (all: ReadonlyMap<string, Attachment>, key: string | undefined) =>
  [...all.values()].filter((file) => file.conversationKey === key).sort((a, b) => a.addedAt - b.addedAt);

/** The files in each conversation's composer. */
export function createAttachments(context: Context) {
  const { store, records, tryLock } = context;
  const files = records.attachments;
  /** How far each upload has come, from 0 to 1. */
  const progress = createStore<Record<string, number | undefined>>(() => ({}));
  const left: StorageOption[] = [];
  const work = onDemand(async () =>
    (await import('./file-work.ts')).createFileWork(context, left, update, (id, fraction) =>
      progress.setState({ [id]: fraction }),
    ),
  );
  const sweep = () =>
    void work()
      .then((loaded) => loaded.sweep())
      .catch(console.error);
  const inConversation = (key: string | undefined) => attachmentsIn(files.store.getState(), key);
  const inTurns = () => store.getState().turns.flatMap((turn) => turn.content?.files ?? []);
  const preparing = new Set<string>();
  let lastAdded = 0;
  let hadFiles = false;

  function update(id: string, change: Partial<Attachment>) {
    const file = files.get(id);
    if (file) files.set(id, { ...file, ...change });
  }

  function add(file: Omit<Attachment, 'addedAt'>) {
    files.set(file.id, { ...file, addedAt: (lastAdded = Math.max(Date.now(), lastAdded + 1)) });
  }

  async function prepare(id: string, picked?: File) {
    preparing.add(id);
    // The lock tells other tabs that this one is at work.
    const locking = tryLock(`file:${id}`);
    progress.setState({ [id]: undefined });
    update(id, { status: 'preparing', problem: undefined, detail: undefined, omitted: undefined });
    const change = await work()
      .then((loaded) => loaded.prepare(files.get(id)!, picked))
      .catch((error: unknown): Partial<Attachment> => ({
        status: 'failed',
        problem: 'unreadable',
        detail: messageOf(error),
      }));
    // Another tab may have taken this one for closed.
    update(id, { status: 'ready', problem: undefined, ...change });
    // It was removed before its bytes were put away.
    if (!files.get(id)) sweep();
    progress.setState({ [id]: undefined });
    preparing.delete(id);
    (await locking)?.();
  }

  const review = (file: Attachment) =>
    void work()
      .then((loaded) => loaded.review(file, () => preparing.has(file.id)))
      .catch(console.error);

  return {
    progress,
    in: inConversation,
    toOutgoing: async (list: readonly TurnFile[]) => (await work()).toOutgoing(list),
    remove: files.remove,
    any: () => files.all().length + inTurns().length > 0,
    sweep: async () => (await work()).sweep(),

    attach(key: string | undefined, picked: Iterable<File>): RefusedFile[] {
      const rules = store.getState().rules.files;
      return [...picked].flatMap((file) => {
        const { name } = file;
        const verdict = rules
          ? admitFile(file, inConversation(key).length, rules)
          : ({ name, reason: 'unsupported' } as const);
        if ('reason' in verdict) return verdict;
        const id = newId();
        add({ id, name, ...verdict, conversationKey: key, status: 'preparing' });
        void prepare(id, file);
        return [];
      });
    },
    retry: (id: string) => void (files.get(id)?.status === 'failed' && prepare(id)),
    omit: (id: string) => {
      if (files.get(id)?.status === 'failed' && store.getState().rules.files?.allowOmit)
        update(id, { omitted: true });
    },
    move(from: string | undefined, to: string | undefined) {
      for (const { id } of inConversation(from)) update(id, { conversationKey: to });
    },

    /** Puts a turn's files back in the composer. */
    restore(key: string | undefined, list: readonly TurnFile[] = []) {
      for (const file of list) {
        add({
          ...file,
          conversationKey: key,
          ...(file.omitted ? { status: 'failed', problem: 'interrupted' } : { status: 'ready' }),
        });
        review(files.get(file.id)!);
      }
    },

    moveBytesFrom(from: StorageOption) {
      if (!hadFiles) return;
      left.push(from);
      sweep();
    },

    connect() {
      let known = new Set<string>();
      function check() {
        const before = known;
        known = new Set([...files.all(), ...inTurns()].map(({ id }) => id));
        hadFiles ||= known.size > 0;
        for (const file of files.all()) if (!before.has(file.id)) queueMicrotask(() => review(file));
        if ([...before].some((id) => !known.has(id))) sweep();
      }
      check();
      const stops = [files.store.subscribe(check), store.subscribe(check)];
      return () => stops.forEach((stop) => stop());
    },
  };
}
