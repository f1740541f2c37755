import { forwardRef, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useActivity } from '../hooks/use-activity.ts';
import { useContact } from '../hooks/use-contact.ts';
import type { Activity, Contact } from '../core/conversation.ts';
import { en } from '../locales/en.ts';
import type { Locale, Strings } from '../locales/locale.ts';
import { usePart, type PartProps } from './use-part.ts';
import { LocaleContext } from './use-words.ts';

export interface ChatAppearance {
  /** The language of the kit's own words. Default English. */
  locale?: Locale;
  /** Replaces single strings of the locale. */
  strings?: Partial<Strings>;
  /** Default: follow the system. */
  theme?: 'light' | 'dark';
}

export type ChatRootProps = PartProps<'div', { activity: Activity; contact: Contact }> & ChatAppearance;

/** The element that holds the parts. It carries the theme, the locale, `data-activity` and `data-contact`. */
export const ChatRoot = forwardRef<HTMLElement, ChatRootProps>(function ChatRoot(
  { locale = en, strings, theme, ...props },
  ref,
) {
  const { activity } = useActivity();
  const { contact } = useContact();
  const { lang, dir } = locale;
  // A table written inline is a new object on each render, and would redraw every message.
  const given = Object.entries(strings ?? {}).filter(([, value]) => value !== undefined);
  const table = useShallow((latest: Strings) => latest)({ ...locale.strings, ...Object.fromEntries(given) });
  const value = useMemo(() => ({ lang, dir, strings: table }), [lang, dir, table]);
  const element = usePart('div', 'root', {
    props,
    ref,
    state: { activity, contact },
    own: { lang, dir, 'data-activity': activity, 'data-contact': contact, 'data-theme': theme },
  });
  return <LocaleContext.Provider value={value}>{element}</LocaleContext.Provider>;
});
