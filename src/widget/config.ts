import type { Backend } from '../core/backend.ts';
import type { Locale } from '../locales/locale.ts';
import type { Settings } from './settings.ts';
import type { WidgetProperties } from './types.ts';

/** All that the element has been told. */
export interface Given {
  settings: Settings;
  problems: readonly string[];
  properties: Omit<WidgetProperties, 'backend'> & { backend?: Backend };
  locale: Locale | undefined;
}
