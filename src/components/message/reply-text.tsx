import { useMemo } from 'react';
import { Markdown, type MarkdownLabels } from '../../markdown/markdown.tsx';
import { HostContent } from '../internal/host-content.tsx';
import { useWords } from '../internal/use-words.ts';
import { useViewOptions } from '../internal/view-options.ts';

/** Text as it was typed. The style is inline, so that line breaks survive without the stylesheet. */
export const PlainText = ({ text }: { text: string }) => (
  <p className="turnwise-text" dir="auto" style={{ whiteSpace: 'pre-wrap' }}>
    {text}
  </p>
);

/** A model's text, through the host's renderer or the built-in one. */
export function ReplyText(props: { text: string; streaming?: boolean }) {
  const words = useWords();
  const { components, markdown } = useViewOptions();
  const labels = useMemo(
    (): MarkdownLabels => ({
      copyCode: words('markdown.copyCode'),
      copied: words('copied'),
      copyFailed: words('copyFailed'),
      code: words('markdown.code'),
      table: words('markdown.table'),
      loadImage: words('markdown.loadImage'),
      taskDone: words('markdown.taskDone'),
      taskOpen: words('markdown.taskOpen'),
    }),
    [words],
  );
  const HostMarkdown = components?.Markdown;
  return (
    <HostContent
      render={() =>
        HostMarkdown ? <HostMarkdown {...props} /> : <Markdown {...props} {...markdown} labels={labels} />
      }
      fallback={<PlainText text={props.text} />}
    />
  );
}
