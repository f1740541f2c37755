import { memo, useMemo } from 'react';
import { shallow } from 'zustand/vanilla/shallow';
import { useDecode } from './entities.ts';
import { mend } from './mend.ts';
import type { MarkdownLabels, MarkdownOptions, Settings } from './options.ts';
import { createParser, type Piece } from './parse.ts';
import { renderBlocks } from './render.tsx';
import { MANY_PIECES, split } from './split.ts';
import { useSlices } from './use-slices.ts';

export type { MarkdownComponents, MarkdownLabels, MarkdownOptions } from './options.ts';

export interface MarkdownProps extends MarkdownOptions {
  /** GitHub-flavoured markdown. */
  text: string;
  /** The words of the controls. */
  labels: MarkdownLabels;
  /** Whether the text is still growing. If so, half-written syntax at its end is completed or held back. */
  streaming?: boolean;
}

interface PieceViewProps extends Settings {
  piece: Piece;
  /** It is far down a huge reply, so the stylesheet lays it out only when it comes near the view. */
  far: boolean;
}

const PieceView = memo(
  function PieceView({ piece, far, ...settings }: PieceViewProps) {
    const decode = useDecode(piece.source + piece.definitions);
    const content = piece.blocks ? (
      renderBlocks(piece.blocks, settings, decode)
    ) : (
      <p className="turnwise-plain" dir="auto">
        {piece.source.trimEnd()}
      </p>
    );
    return far ? <div className="turnwise-far">{content}</div> : <>{content}</>;
  },
  // Options written inline are new at each render, and must not re-render every piece.
  (previous, next) =>
    previous.piece === next.piece &&
    (previous.allowImage === next.allowImage || !previous.piece.source.includes('![')) &&
    shallow(previous.labels, next.labels) &&
    shallow(previous.components, next.components),
);

/**
 * Shows markdown as React elements. Raw HTML stays text. The text is split into pieces, the last piece is mended
 * if it is still growing, and each is then parsed and rendered only when it has changed.
 */
export const Markdown = memo(function Markdown({ text, streaming = false, ...settings }: MarkdownProps) {
  const parse = useMemo(() => createParser(settings.math), [settings.math]);
  const sources = useMemo(() => split(text), [text]);
  const shown = useSlices(sources);
  const allShown = shown.length === sources.length;
  const endIsGrowing = streaming && allShown;
  const pieces = useMemo(
    () => parse(endIsGrowing ? shown.with(-1, mend(shown.at(-1)!)) : shown),
    [parse, shown, endIsGrowing],
  );

  return (
    <div className="turnwise-markdown" aria-busy={!allShown || undefined}>
      {pieces.map((piece, index) => (
        <PieceView key={index} piece={piece} far={index >= MANY_PIECES} {...settings} />
      ))}
    </div>
  );
});
