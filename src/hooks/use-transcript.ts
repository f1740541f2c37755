import { selectTranscript, type TranscriptState } from '../client/screen/selectors.ts';
import type { Turn } from '../core/turn.ts';
import { useScreen } from './internal/use-screen.ts';

export type { TranscriptState };

/** What to draw of the conversation on screen. */
export function useTranscript(): TranscriptState {
  return useScreen(selectTranscript);
}

/** This browser's turns in the conversation on screen, oldest first. */
export function useTurns(): readonly Turn[] {
  return useScreen((screen) => screen.turns);
}
