// The manager compiles JSX to React.createElement.
import React, { useState, type ComponentProps } from 'react';
import { Button } from 'storybook/internal/components';
import { useGlobals } from 'storybook/manager-api';
import { styled } from 'storybook/theming';
import {
  colourOf,
  COLOURS,
  cssOf,
  isColour,
  isFont,
  readBrand,
  THEMES,
  writeBrand,
  type Brand,
} from './brand.ts';
import { contrastsOf } from './contrast.ts';
import { DEFAULT_RADIUS } from './defaults.ts';

const Layout = styled.div(({ theme }) => ({
  display: 'flex',
  flexWrap: 'wrap',
  gap: '16px 32px',
  padding: 16,
  fontSize: 13,
  h3: { margin: '0 0 8px', fontSize: 13, fontWeight: 700, '&::first-letter': { textTransform: 'uppercase' } },
  section: { display: 'grid', alignContent: 'start', gap: 4, width: 270 },
  'label, .row': { display: 'flex', alignItems: 'center', gap: 8, '> :first-of-type:is(span)': { flex: 1 } },
  'input[type=text]': {
    padding: '3px 6px',
    border: `1px solid ${theme.input.border}`,
    borderRadius: 4,
    background: theme.input.background,
    color: theme.input.color,
    '&[aria-invalid=true]': { borderColor: theme.color.negative },
  },
  'input[type=color]': { width: 32, height: 24, padding: 0, border: 0, background: 'none' },
  '.low': { color: theme.base === 'dark' ? theme.color.negative : theme.color.negativeText, fontWeight: 700 },
  '.css': { flex: '1 1 270px' },
  pre: { margin: '4px 0', whiteSpace: 'pre-wrap', fontFamily: theme.typography.fonts.mono, fontSize: 12 },
}));

type FieldProps = ComponentProps<'input'> & {
  accepts: (text: string) => boolean;
  apply: (text: string) => void;
};

/** Keeps half-typed text to itself, and applies each valid value. Empty means the default. */
function Field({ value, accepts, apply, ...props }: FieldProps) {
  const [typed, setTyped] = useState<string>();
  const isValid = (text = '') => text === '' || accepts(text);
  return (
    <input
      {...props}
      type="text"
      value={typed ?? value ?? ''}
      aria-invalid={!isValid(typed)}
      onBlur={() => setTyped(undefined)}
      onChange={({ target }) => (setTyped(target.value), isValid(target.value) && apply(target.value))}
    />
  );
}

export function BrandPanel() {
  const [globals, updateGlobals] = useGlobals();
  const [copy, setCopy] = useState<{ css: string; outcome: string }>();
  const brand = readBrand(globals.brand);
  const css = cssOf(brand);
  const change = (changes: Brand) => updateGlobals({ brand: writeBrand({ ...brand, ...changes }) });

  async function copyCss() {
    try {
      await navigator.clipboard.writeText(css);
      setCopy({ css, outcome: 'Copied.' });
    } catch {
      setCopy({ css, outcome: 'The browser refused. Select the text to copy it.' });
    }
  }

  return (
    <Layout>
      {THEMES.map((theme) => (
        <section key={theme}>
          <h3>{theme} theme</h3>
          {COLOURS.map((colour) => {
            const key = `${theme}-${colour}` as const;
            const shown = colourOf(brand, theme, colour);
            const apply = (value: string) => change({ [key]: value });
            return (
              <div key={key} className="row">
                <span>{colour}</span>
                <Field
                  aria-label={`${theme} ${colour}`}
                  size={8}
                  placeholder={shown}
                  value={brand[key]}
                  accepts={isColour}
                  apply={apply}
                />
                <input
                  type="color"
                  aria-label={`Pick ${theme} ${colour}`}
                  value={shown}
                  onChange={({ target }) => apply(target.value)}
                />
              </div>
            );
          })}
          {contrastsOf(brand, theme).map(({ pair, ratio, least, low }) => (
            <div key={pair} className={low ? 'row low' : 'row'}>
              <span>{pair}</span>
              {ratio.toFixed(2)}:1 {low ? `⚠ needs ${least}` : '✓'}
            </div>
          ))}
        </section>
      ))}
      <section className="css">
        <h3>Both themes</h3>
        <label htmlFor="brand-font">
          <span>font</span>
          <Field
            id="brand-font"
            size={26}
            placeholder="Georgia, serif"
            value={brand.font}
            accepts={isFont}
            apply={(font) => change({ font })}
          />
        </label>
        <label>
          <span>radius: {brand.radius ?? DEFAULT_RADIUS} px</span>
          <input
            type="range"
            max={32}
            value={brand.radius ?? DEFAULT_RADIUS}
            onChange={({ target }) => change({ radius: target.valueAsNumber })}
          />
        </label>
        <div className="row">
          <Button ariaLabel={false} disabled={!css} onClick={() => void copyCss()}>
            Copy CSS
          </Button>
          <Button ariaLabel={false} disabled={!css} onClick={() => updateGlobals({ brand: {} })}>
            Reset
          </Button>
          <output>{copy?.css === css && copy.outcome}</output>
        </div>
        <pre>{css || 'Change a value to get its CSS.'}</pre>
      </section>
    </Layout>
  );
}
