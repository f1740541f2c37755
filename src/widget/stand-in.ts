import { LAUNCHER_PATH } from '../components/widget/launcher-shape.ts';
import type { Settings } from './settings.ts';

const SVG = 'http://www.w3.org/2000/svg';

function make<T extends Element>(
  element: T,
  attributes: Record<string, string | undefined>,
  ...children: (Node | string)[]
) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

interface StandInState {
  settings: Settings;
  label: string;
  loading: boolean;
  notice: string | undefined;
}

/** The launcher as plain DOM, shown until the chat has loaded or when it cannot. */
export function createStandIn(onClick: () => void) {
  const shape = make(document.createElementNS(SVG, 'path'), { d: LAUNCHER_PATH });
  const icon = make(
    document.createElementNS(SVG, 'svg'),
    { viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    shape,
  );
  const button = make(
    document.createElement('button'),
    { class: 'turnwise-launcher', part: 'launcher', 'aria-haspopup': 'dialog' },
    icon,
  );
  const message = make(document.createElement('p'), {
    class: 'turnwise-notice',
    part: 'notice',
    role: 'alert',
  });
  const frame = make(document.createElement('div'), { class: 'turnwise-widget' }, button, message);
  button.onclick = onClick;

  return {
    frame,
    draw({ settings: { mode, theme, position, locale = 'en' }, label, loading, notice }: StandInState) {
      Object.assign(frame, { lang: locale, dir: locale === 'ar' ? 'rtl' : 'ltr' });
      for (const [name, value] of Object.entries({ mode, theme, position })) {
        if (value) frame.dataset[name] = value;
        else delete frame.dataset[name];
      }
      Object.assign(button, {
        hidden: mode === 'inline',
        ariaLabel: label,
        ariaBusy: loading ? 'true' : null,
      });
      Object.assign(message, { hidden: !notice, textContent: notice ?? '' });
    },
  };
}
