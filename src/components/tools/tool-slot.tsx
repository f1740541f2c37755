import { useViewOptions } from '../internal/view-options.ts';
import type { ToolCardProps } from '../replaceable-parts.ts';
import { ToolCard } from './tool-card.tsx';

/** The host's tool card, or else the built-in one. */
export function ToolSlot(props: Pick<ToolCardProps, 'call' | 'runId'>) {
  const Card = useViewOptions().components?.ToolCard ?? ToolCard;
  return <Card {...props} />;
}
