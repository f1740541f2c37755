import type { StoryObj } from '@storybook/react-vite';
import { useRef, useState } from 'react';
import { perform, until, type Action } from '../support/actions.ts';
import { StoryChat, type ChatLook } from '../support/appearance.tsx';
import { createStage, type Setup } from '../support/stage.ts';
import { ServerPanel } from './server-panel.tsx';

export interface Scenario extends Setup {
  /** The caption before the first step. */
  intro: string;
  /** Each step is a caption, then what happens and what must hold afterwards. */
  steps: [caption: string, ...actions: Action[]][];
  /** More props for the chat, such as renderers. */
  props?: ChatLook;
}

function Player({ scenario }: { scenario: Scenario }) {
  const begin = (take: number) => ({ take, stage: createStage(scenario), done: 0, acting: false, error: '' });
  const [{ take, stage, done, acting, error }, setState] = useState(() => begin(0));
  const screen = useRef<HTMLDivElement>(null);
  const next = acting || error ? undefined : scenario.steps[done];

  async function goOn() {
    if (!next) return;
    const [, ...actions] = next;
    setState((state) => ({ ...state, acting: true }));
    const outcome = await perform(actions, stage, screen.current!).then(
      () => ({ done: done + 1 }),
      ({ message }: Error) => ({ error: message }),
    );
    // A restart has left this stage behind.
    setState((state) => (state.stage === stage ? { ...state, ...outcome, acting: false } : state));
  }

  return (
    <div className="story-player" data-step={error || done}>
      <div className="story-controls">
        <p aria-live="polite">
          <small>
            Step {done} of {scenario.steps.length}
          </small>
          {scenario.steps[done - 1]?.[0] ?? scenario.intro}
          {error && <span className="story-error">{error} Restart to go on.</span>}
        </p>
        <button type="button" onClick={() => setState(begin(take + 1))}>
          Restart
        </button>
        <button type="button" aria-disabled={!next} onClick={() => void goOn()}>
          Next
        </button>
      </div>
      <div ref={screen} className="story-stage">
        <StoryChat key={take} {...scenario.props} client={stage.client} />
      </div>
      <ServerPanel stage={stage} />
    </div>
  );
}

/** A story that a reviewer steps through, and that a test restarts once and steps to the end. */
export function playable(scenario: Scenario): StoryObj {
  return {
    render: () => <Player scenario={scenario} />,
    async play({ canvas, canvasElement, userEvent, step }) {
      // A reviewer starts at the beginning.
      if (import.meta.env.MODE !== 'test') return;
      const at = () => canvasElement.querySelector<HTMLElement>('[data-step]')?.dataset.step;
      async function press(name: string, reached: number) {
        await userEvent.click(canvas.getByRole('button', { name }));
        await until('the step', at, String(reached), 25_000);
      }
      await press('Next', 1);
      await press('Restart', 0);
      for (const [index, [caption]] of scenario.steps.entries()) {
        await step(caption, () => press('Next', index + 1));
        canvas.getByText(caption);
      }
    },
  };
}
