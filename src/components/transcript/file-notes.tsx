import type { Exchange } from '../../core/timeline.ts';
import { Icon } from '../../ui/icon.tsx';
import { useWords } from '../internal/use-words.ts';

/** Says what a reply was written without. The history tells of omissions that another browser made. */
export function FileNotes({ exchange: { turn, question, replies } }: { exchange: Exchange }) {
  const words = useWords();
  if (replies.length === 0) return null;
  const inHistory = question?.parts.flatMap((part) =>
    part.type === 'file' && part.omitted ? (part.name ?? words('file')) : [],
  );
  const notes = [
    ['files.answered-without', turn?.omittedFiles ?? inHistory],
    ['files.unchecked', turn?.uncheckedFiles],
  ] as const;
  return notes.map(
    ([key, names]) =>
      !!names?.length && (
        <p key={key} className="turnwise-file-note">
          <Icon name="file" />
          {words(key, { name: names.join(', ') })}
        </p>
      ),
  );
}
