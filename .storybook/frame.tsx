import type { StoryContext } from '@storybook/react-vite';
import { useMemo, type ReactNode } from 'react';
import { create } from 'zustand';
import { AppearanceContext, type Appearance } from '../stories/support/appearance.tsx';
import { readBrand, variablesOf } from './brand/brand.ts';
import { LOCALES } from './toolbar.ts';

/** Overrides the toolbar's theme, so that a test can check a story in both without playing it again. */
export const useForcedTheme = create<{ theme?: Appearance['theme'] }>(() => ({}));

/** Applies the toolbar and the theme editor to a story. */
export function Frame({ context, children }: { context: StoryContext; children: ReactNode }) {
  const { globals, parameters, viewMode } = context;
  const theme: Appearance['theme'] =
    useForcedTheme().theme ?? (globals.theme === 'system' ? undefined : globals.theme);
  const locale = LOCALES.get(globals.locale);
  const dir: Appearance['dir'] = globals.direction === 'locale' ? locale?.dir : globals.direction;
  const appearance = useMemo(() => ({ theme, locale, dir }), [theme, locale, dir]);
  const width = globals.width === 'fill' ? undefined : globals.width;
  const height = parameters.height ?? (viewMode === 'docs' ? 480 : '100dvh');
  return (
    <div className="story-page" data-view={viewMode} data-theme={theme}>
      <div className="story-frame" style={{ width, height, ...variablesOf(readBrand(globals.brand)) }}>
        <AppearanceContext value={appearance}>{children}</AppearanceContext>
      </div>
    </div>
  );
}
