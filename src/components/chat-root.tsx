import { forwardRef, useRef, useState } from 'react';
import type { Activity, Contact } from '../core/conversation.ts';
import { useActivity } from '../hooks/use-activity.ts';
import { useContact } from '../hooks/use-contact.ts';
import { en } from '../locales/en.ts';
import type { Locale, Strings } from '../locales/locale.ts';
import { createDropZone, DropZoneContext } from './composer/drop-zone.ts';
import { useKeptFocus } from './internal/use-kept-focus.ts';
import { usePart, type PartProps } from './internal/use-part.ts';
import { LocaleContext, useLocale } from './internal/use-words.ts';
import { useStableViewOptions, ViewOptionsContext, type ViewOptions } from './internal/view-options.ts';

export interface ChatAppearance extends ViewOptions {
  /** The language of the kit's own words, such as `de` from `turnwise/locales/de`. Default English. */
  locale?: Locale;
  /** Replaces single strings of the locale. */
  strings?: Partial<Strings>;
  /** Default: follow the system. */
  theme?: 'light' | 'dark';
}

export type ChatRootProps = PartProps<'div', { activity: Activity; contact: Contact }> & ChatAppearance;

/** The element that holds the parts. It carries the theme, the locale, `data-activity` and `data-contact`. */
export const ChatRoot = forwardRef<HTMLElement, ChatRootProps>(function ChatRoot(
  {
    locale = en,
    strings,
    theme,
    components,
    markdown,
    dataParts,
    onFeedback,
    messageActions,
    failure,
    ...props
  },
  ref,
) {
  const { activity } = useActivity();
  const { contact } = useContact();
  const { lang, dir } = locale;
  const mergedLocale = useLocale(locale, strings);
  const viewOptions = useStableViewOptions({
    components,
    markdown,
    dataParts,
    onFeedback,
    messageActions,
    failure,
  });
  const ownRef = useRef<HTMLElement>(null);
  useKeptFocus(ownRef);
  const [dropZone] = useState(createDropZone);
  const element = usePart('div', 'root', {
    props,
    ref,
    ownRef,
    state: { activity, contact },
    own: {
      lang,
      dir,
      'data-activity': activity,
      'data-contact': contact,
      'data-theme': theme,
      ...dropZone.handlers,
    },
  });
  return (
    <LocaleContext.Provider value={mergedLocale}>
      <ViewOptionsContext.Provider value={viewOptions}>
        <DropZoneContext.Provider value={dropZone}>{element}</DropZoneContext.Provider>
      </ViewOptionsContext.Provider>
    </LocaleContext.Provider>
  );
});
