import { onDemand } from '../../ui/on-demand.ts';
import type { ToolCardProps } from './tool-card.tsx';
import { useWords } from '../internal/use-words.ts';
import { useView } from '../internal/view-options.ts';

const useCard = onDemand(() => import('./tool-card.tsx'));

/** The host's card or the kit's, which loads with the first call, since many chats never have one. */
export function ToolSlot(props: Pick<ToolCardProps, 'call' | 'runId'>) {
  const words = useWords();
  const Own = useView().components?.ToolCard;
  const loaded = useCard(!Own);
  const Card = Own ?? loaded?.ToolCard;
  if (Card) return <Card {...props} />;
  // As tall as a closed card, so that nothing moves when that takes its place.
  return (
    <div className="turnwise-tool" aria-busy={loaded === undefined}>
      <p className="turnwise-tool-head">{loaded === null && words('unsupportedPart')}</p>
    </div>
  );
}
