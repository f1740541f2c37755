import { useStore } from 'zustand';
import type { Message } from '../core/message.ts';
import { previewsOf } from '../core/previews.ts';
import type { Exchange } from '../core/timeline.ts';
import { useServices } from './use-stores.ts';

/** An exchange's streamed text, as messages to draw after its replies. It says nothing of the outcome. */
export function usePreviews(exchange: Exchange): readonly Message[] {
  return previewsOf(
    exchange,
    useStore(useServices().previews, (all) => all[exchange.turn?.runIds.at(-1) ?? '']),
  );
}
