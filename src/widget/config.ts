import type { Backend } from '../core/backend.ts';
import type { Locale } from '../locales/locale.ts';
import type { SettingsResult } from './settings.ts';
import type { WidgetProperties } from './types.ts';

/** The element's properties as it stores them. A string given as `backend` goes to the attribute instead. */
export type StoredProperties = Omit<WidgetProperties, 'backend'> & { backend?: Backend };

/** All that the page has told the element, at one moment. */
export interface ElementConfig extends SettingsResult {
  properties: StoredProperties;
  /** Absent for English, and until another locale has loaded. */
  locale: Locale | undefined;
}
