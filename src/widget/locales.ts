import type { Locale } from '../locales/locale.ts';

/** Each locale is a chunk of its own. English has no loader, since it is part of the chat. */
export const LOCALE_LOADERS: Record<string, (() => Promise<Locale>) | undefined> = {
  de: async () => (await import('../locales/de.ts')).de,
  es: async () => (await import('../locales/es.ts')).es,
  fr: async () => (await import('../locales/fr.ts')).fr,
  pt: async () => (await import('../locales/pt.ts')).pt,
  ja: async () => (await import('../locales/ja.ts')).ja,
  zh: async () => (await import('../locales/zh.ts')).zh,
  ar: async () => (await import('../locales/ar.ts')).ar,
};
