import { useContext, useEffect, useState, type ClipboardEvent, type RefObject } from 'react';
import type { RefusedFile } from '../../client/files/limits.ts';
import { useChatClient } from '../../hooks/chat-provider.tsx';
import { useChatState } from '../../hooks/use-stores.ts';
import { LocaleContext, wordsOf } from '../internal/use-words.ts';
import { useRemembered } from '../internal/view-memory.ts';
import type { Locale } from '../../locales/locale.ts';

function describeRefusal({ name, reason, limit }: RefusedFile, locale: Locale): string {
  const size = (bytes: number) => {
    const [unit, per] = bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6];
    return (bytes / per).toLocaleString(locale.lang, { style: 'unit', unit });
  };
  const shown = reason === 'too-large' ? size(limit) : reason === 'type' ? limit.join(', ') : (limit ?? '');
  return wordsOf(locale)(`refused.${reason}`, { name, limit: shown });
}

const NONE: readonly RefusedFile[] = [];

/** Takes files from the picker, a paste, or a drop anywhere on the chat that holds `ref`. */
export function useFileIntake(ref: RefObject<HTMLElement | null>) {
  const { attach } = useChatClient();
  const locale = useContext(LocaleContext);
  const limits = useChatState((chat) => chat.rules.files);
  const [refused, setRefused] = useRemembered('refused', NONE);
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    const zone = ref.current?.closest<HTMLElement>('.turnwise-root') ?? ref.current;
    if (!zone || !limits) return;
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Or the browser leaves the page to show the file.
      event.preventDefault();
      setDragging(
        event.type === 'dragover' ||
          (event.type === 'dragleave' && zone!.contains(event.relatedTarget as Node)),
      );
      if (event.type === 'drop') setRefused(attach(event.dataTransfer.files));
    }
    const types = ['dragover', 'dragleave', 'drop'] as const;
    types.forEach((type) => zone.addEventListener(type, onDrag));
    return () => types.forEach((type) => zone.removeEventListener(type, onDrag));
  }, [ref, limits, attach, setRefused]);

  return {
    limits,
    dragging,
    refusals: refused.map((file) => describeRefusal(file, locale)),
    clearRefusals: () => setRefused(NONE),
    pick: (files: Iterable<File>) => setRefused(attach(files)),
    onPaste: (event: ClipboardEvent) => {
      const { files } = event.clipboardData;
      // Office programs put a picture of the copied text beside it.
      if (!limits || files.length === 0 || event.clipboardData.getData('text/plain') !== '') return;
      event.preventDefault();
      setRefused(attach(files));
    },
  };
}
