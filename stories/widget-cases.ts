import { advance, press, reaches, script, sees, send } from './support/actions.ts';
import { answered, QUESTION, REPLY } from './support/content.ts';
import type { Scene } from './support/staged.tsx';

const open = [press('.turnwise-launcher'), sees('dialog[open]')];

/** They need a `ChatWidget`. */
export const WIDGETS = {
  closed: { ...answered(), actions: [sees('.turnwise-launcher:not([hidden])')] },
  unread: {
    actions: [
      script({ reply: REPLY }),
      send(QUESTION),
      reaches('running'),
      advance(1_000),
      sees('.turnwise-badge'),
    ],
  },
  open: { ...answered(), actions: [...open, sees('[data-role=assistant]')] },
  welcome: { live: true, conversation: null, actions: [...open, sees('.turnwise-welcome')] },
} satisfies Record<string, Scene>;
