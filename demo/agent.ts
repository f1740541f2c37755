import type { Question, RunScript } from 'turnwise/testing';
import { ANSWERS } from './answers.ts';

const MOST_QUOTED = 200;

/** The demo's agent: a script, with no model behind it. */
export function answer({ text }: Question): RunScript {
  const characters = [...text.trim()];
  const quoted = characters.slice(0, MOST_QUOTED).join('') + (characters.length > MOST_QUOTED ? '…' : '');
  return {
    durationMs: 1_500,
    reply: `I am a scripted agent, not a model. You said: “${quoted}”`,
    partial: 'I am a scripted agent, and I was about to',
    ...ANSWERS.get(text.trim()),
  };
}
