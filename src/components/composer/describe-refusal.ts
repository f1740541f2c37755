import type { RefusedFile } from '../../client/files/limits.ts';
import type { Locale } from '../../locales/locale.ts';
import { wordsOf } from '../internal/use-words.ts';

function formatSize(bytes: number, lang: string): string {
  if (bytes < 1e6) return (bytes / 1e3).toLocaleString(lang, { style: 'unit', unit: 'kilobyte' });
  return (bytes / 1e6).toLocaleString(lang, { style: 'unit', unit: 'megabyte' });
}

function formatLimit({ reason, limit }: RefusedFile, lang: string): string | number {
  if (reason === 'too-large') return formatSize(limit, lang);
  if (reason === 'type') return limit.join(', ');
  return limit ?? '';
}

/** Why a file was not attached, in the person's language. */
export function describeRefusal(file: RefusedFile, locale: Locale): string {
  return wordsOf(locale)(`refused.${file.reason}`, {
    name: file.name,
    limit: formatLimit(file, locale.lang),
  });
}
