import { screen } from '@testing-library/react';
import { useWords } from 'turnwise';
import { en } from 'turnwise/locales/en';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { renderChat } from '../support/page.tsx';

const names = Object.keys(manifest.exports).flatMap((entry) => entry.match(/(?<=^\.\/locales\/).+/) ?? []);

/** Words that a language happens to share with English. */
const SHARED = {
  de: ['Details', 'Code', 'Chat'],
  es: ['Chat'],
  fr: [
    'Conversation',
    'Assistant',
    'Suggestions',
    'Sources',
    'Image',
    'Code',
    'Message',
    'Question',
    'Conversations',
    'Chat',
  ],
  pt: ['Chat'],
};

const hasWords = (text) => /[a-z]/i.test(text.replace(/\{\w+\}/g, ''));

const placesIn = (strings) =>
  Object.fromEntries(Object.entries(strings).map(([key, text]) => [key, text.match(/\{.*?\}/g)?.sort()]));

test('every locale file is an entry of the package', () => {
  const files = Object.keys(import.meta.glob(['../../src/locales/*.ts', '!**/{locale,english-strings}.ts']));
  expect(files).toEqual(names.toSorted().map((name) => `../../src/locales/${name}.ts`));
});

test('a locale that lacks an optional string shows it in English', async () => {
  const { 'tool.not-run': _, ...strings } = { ...en.strings, 'tool.denied': 'Geweigerd' };
  function Footer() {
    const words = useWords();
    return `${words('tool.denied')}, ${words('tool.not-run')}`;
  }
  await renderChat({ locale: { lang: 'nl', dir: 'ltr', strings }, footer: <Footer /> });
  expect(screen.getByText('Geweigerd, Not run')).toBeVisible();
});

describe.each(names.filter((name) => name !== 'en'))('%s', async (name) => {
  const entry = `turnwise/locales/${name}`;
  const exported = await import(/* @vite-ignore */ entry);
  const locale = exported[name];

  test('is the only export of its entry, and names its language', () => {
    expect([Object.keys(exported), new Intl.Locale(locale.lang).language]).toEqual([[name], name]);
  });

  test('has exactly the keys and placeholders of English', () => {
    expect(placesIn(locale.strings)).toStrictEqual(placesIn(en.strings));
  });

  test('leaves nothing empty or in English', () => {
    const left = Object.entries(locale.strings).filter(
      ([key, text]) =>
        !text.trim() || (text === en.strings[key] && hasWords(text) && !SHARED[name]?.includes(text)),
    );
    expect(left).toEqual([]);
  });

  test('words no two statuses alike', () => {
    const said = Object.entries(locale.strings).filter(([key]) =>
      /^(status|checking|unknown|reply)\./.test(key),
    );
    expect(said.length).toBeGreaterThan(1);
    expect(new Set(said.map(([, text]) => text)).size).toBe(said.length);
  });

  test('gives the chat its words, language and direction', async () => {
    await renderChat({ locale, strings: undefined });
    const root = screen.getByRole('button', { name: locale.strings.send }).closest('.turnwise-root');
    expect([root.lang, root.dir]).toEqual([locale.lang, name === 'ar' ? 'rtl' : 'ltr']);
  });
});
