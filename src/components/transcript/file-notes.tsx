import type { Exchange } from '../../core/timeline.ts';
import { Icon } from '../../ui/icon.tsx';
import { useWords } from '../internal/use-words.ts';

function FileNote({ text }: { text: string }) {
  return (
    <p className="turnwise-file-note">
      <Icon name="file" />
      {text}
    </p>
  );
}

/** Names the files that a reply was written without, or may have been. */
export function FileNotes({ exchange: { turn, question, replies } }: { exchange: Exchange }) {
  const words = useWords();
  if (replies.length === 0) return null;
  // A question from another browser has no turn here, but the history marks its omitted files.
  const omittedInHistory = question?.parts.flatMap((part) =>
    part.type === 'file' && part.omitted ? (part.name ?? words('file')) : [],
  );
  const omitted = turn?.omittedFiles ?? omittedInHistory ?? [];
  const unchecked = turn?.uncheckedFiles ?? [];
  return (
    <>
      {omitted.length > 0 && (
        <FileNote text={words('files.answered-without', { name: omitted.join(', ') })} />
      )}
      {unchecked.length > 0 && <FileNote text={words('files.unchecked', { name: unchecked.join(', ') })} />}
    </>
  );
}
