import type { Meta, StoryObj } from '@storybook/react-vite';
import { Transcript } from 'turnwise';
import { StoryRoot } from '../support/appearance.tsx';
import { Staged, staged } from '../support/staged.tsx';
import { CASES, sceneOf } from './cases.ts';

export default { title: 'Turns/Side by side', tags: ['!autodocs'], play: staged } satisfies Meta;

const names = Object.keys(CASES) as (keyof typeof CASES)[];

export const SideBySide: StoryObj = {
  name: 'Side by side',
  parameters: { height: 'auto' },
  render: () => (
    <div className="story-gallery">
      {names.map((name) => (
        <article key={name} className="story-card">
          <header>
            <h2>{name.replace('/', ' · ')}</h2>
            <p>{CASES[name].about}</p>
          </header>
          <Staged scene={sceneOf(name)}>
            <StoryRoot>
              <Transcript aria-label={name} />
            </StoryRoot>
          </Staged>
        </article>
      ))}
    </div>
  ),
};
