import { memo, startTransition, useEffect, useMemo, useState } from 'react';
import { shallow } from 'zustand/vanilla/shallow';
import { useDecode } from './entities.ts';
import { mend } from './mend.ts';
import type { MarkdownLabels, MarkdownOptions, Settings } from './options.ts';
import { createParser, type Piece } from './parse.ts';
import { render } from './render.tsx';
import { MANY, split } from './split.ts';

export type { MarkdownComponents, MarkdownLabels, MarkdownOptions } from './options.ts';

export interface MarkdownProps extends MarkdownOptions {
  /** GitHub-flavoured markdown. */
  text: string;
  /** The words of the controls. */
  labels: MarkdownLabels;
  /** Whether the text is still growing. If so, half-written syntax at its end is completed or held back. */
  streaming?: boolean;
}

/** A text of up to this many characters, as any ordinary reply is, shows whole in its first render. */
const AT_ONCE = 30_000;
const SLICE = 8000;

/** The pieces to show now. More follow, with a pause for the browser between slices. */
function useSlices(sources: string[]): string[] {
  const [reach, setReach] = useState(() => (sources.join('').length > AT_ONCE ? SLICE : AT_ONCE));
  let count = 0;
  let length = 0;
  while (count < sources.length && length < reach) length += sources[count++]!.length;
  const next = count < sources.length ? length + SLICE : undefined;

  useEffect(() => {
    if (!next) return;
    const timer = setTimeout(() => startTransition(() => setReach(next)));
    return () => clearTimeout(timer);
  }, [next]);

  return useMemo(() => sources.slice(0, count), [sources, count]);
}

const Block = memo(
  function Block({ piece, far, ...settings }: Settings & { piece: Piece; far: boolean }) {
    const decode = useDecode(piece.source + piece.definitions);
    const content = piece.blocks ? (
      render(piece.blocks, settings, decode)
    ) : (
      <p className="turnwise-plain" dir="auto">
        {piece.source.trimEnd()}
      </p>
    );
    return far ? <div className="turnwise-far">{content}</div> : <>{content}</>;
  },
  // Options written inline are new at each render, and must not redraw every block.
  (a, b) =>
    a.piece === b.piece &&
    (a.allowImage === b.allowImage || !a.piece.source.includes('![')) &&
    shallow(a.labels, b.labels) &&
    shallow(a.components, b.components),
);

/** Shows markdown as React elements. Raw HTML stays text. */
export const Markdown = memo(function Markdown({ text, streaming = false, ...settings }: MarkdownProps) {
  const parse = useMemo(() => createParser(settings.math), [settings.math]);
  const sources = useMemo(() => split(text), [text]);
  const shown = useSlices(sources);
  const whole = shown.length === sources.length;
  const endIsGrowing = streaming && whole;
  const pieces = useMemo(
    () => parse(endIsGrowing ? shown.with(-1, mend(shown.at(-1)!)) : shown),
    [parse, shown, endIsGrowing],
  );

  return (
    <div className="turnwise-markdown" aria-busy={!whole || undefined}>
      {pieces.map((piece, index) => (
        <Block key={index} piece={piece} far={index >= MANY} {...settings} />
      ))}
    </div>
  );
});
