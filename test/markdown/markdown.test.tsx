import { fireEvent, screen, waitFor } from '@testing-library/react';
import { renderToString } from 'react-dom/server';
import { math } from 'turnwise/math';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Markdown } from '../../src/markdown/markdown.tsx';
import { labels, show } from './show.tsx';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

test('the last block of a growing text shows in the first render', () => {
  expect(show('one\n\n**tw', { streaming: true }).root.textContent).toBe('onetw');
});

describe('text', () => {
  test('only doubled tildes strike', () => {
    const { root, texts } = show('2~4 days or 6~7 days, ~~old~~');
    expect(texts('del')).toEqual(['old']);
    expect(root.textContent).toBe('2~4 days or 6~7 days, old');
  });

  test('bold closes after CJK punctuation', () => {
    const { root, texts } = show('**注意（必読）。**次へ');
    expect(texts('strong')).toEqual(['注意（必読）。']);
    expect(root.textContent).toBe('注意（必読）。次へ');
  });

  test.each([
    'Use List<Order> with <your-id>',
    '<script>alert(1)</script>',
    '<img src=x onerror=y>',
    '<!-- a -->',
  ])('%s stays text', (text) => {
    const { root, texts } = show(text);
    expect(root.textContent).toBe(text);
    expect(texts(':not(p)')).toEqual([]);
  });

  test('a cell can hold a line break and entities', () => {
    const { root, texts } = show('| a |\n| - |\n| x<br>&copy; &#8364; &constructor; |');
    expect(root.querySelectorAll('td br')).toHaveLength(1);
    expect(texts('td')).toEqual(['x© € &constructor;']);
  });

  test('tasks say whether they are done', () => {
    show('- [x] one\n- [ ] two');
    expect(screen.getAllByRole('img').map((box) => box.getAttribute('aria-label'))).toEqual([
      'Done',
      'To do',
    ]);
  });

  test('heading levels start at 2 and skip none', () => {
    show('### a\n\n###### b\n\n# c\n\n> #### d');
    expect(screen.getAllByRole('heading').map((h) => h.getAttribute('aria-level'))).toEqual([
      '2',
      '3',
      '2',
      '3',
    ]);
  });

  test('a host replaces elements and code blocks', () => {
    const components = {
      a: ({ href }) => <mark>{href}</mark>,
      codeBlock: ({ code, language }) => <mark>{`${language}:${code}`}</mark>,
    };
    expect(show('[a](/b)\n\n```js\nx\n```', { components }).texts('mark')).toEqual(['/b', 'js:x']);
  });

  test('a server renders it, with no style attribute', () => {
    const html = renderToString(
      <Markdown text={'| a |\n|-:|\n\n$$\\color{red}x$$ ![a](/b)'} labels={labels} math={math} />,
    );
    expect(html).toMatch(/<table.*<math/);
    expect(html).not.toContain('style=');
  });
});

describe('code', () => {
  const code = 'const x = a_b * $c &amp; "s";\n\n\tend';

  test.each([`\`\`\`js\n${code}\n\`\`\``, `\`\`\`js\n${code}`])(
    'is shown and copied as written: %j',
    async (text) => {
      const writeText = vi.fn(async () => {});
      vi.stubGlobal('navigator', { clipboard: { writeText } });
      const { texts } = show(text);
      await waitFor(() => expect(texts('.turnwise-token-keyword')).toEqual(['const']));
      expect(texts('pre')).toEqual([code]);
      fireEvent.click(screen.getByRole('button', { name: 'Copy code' }));
      await screen.findByText('Copied');
      expect(writeText).toHaveBeenCalledWith(code);
    },
  );

  test('keeps its blank lines where its fence is indented too little for the item above', () => {
    expect(show('1. Run:\n  ```\na\n\nb\n  ```\n\nDone').texts('pre, p')).toEqual(['a\n\nb', 'Done']);
  });

  test.each([{}, { clipboard: { writeText: () => Promise.reject(new Error()) } }])(
    'never claims a failed copy',
    async (navigator) => {
      vi.stubGlobal('navigator', navigator);
      show('```\nx\n```');
      fireEvent.click(screen.getByRole('button'));
      expect(await screen.findByText('Not copied')).toBeVisible();
    },
  );
});

describe('links and images', () => {
  test.each([
    'javascript:alert(1)',
    'JaVaScRiPt:x',
    'java&#9;script:x',
    '&#1;javascript:x',
    'data:text/html,x',
    'file:///x',
  ])('a link to %s is plain text', (href) =>
    expect(show(`[a](${href})`).root.innerHTML).toBe('<p dir="auto">a</p>'),
  );

  test('only links to a web host open a new tab', () => {
    show('[a](https://example.com) [b](//example.com) [c](/c) [d](mailto:d@example.com) [e](tel:1)');
    const links = screen.getAllByRole('link');
    expect(links.map((link) => link.target)).toEqual(['_blank', '_blank', '', '', '']);
    expect(links[0].rel).toBe('noopener noreferrer');
  });

  test('a remote image waits for a click, which keeps the focus and permits only that address', () => {
    const { root, update } = show('![cat](https://example.com/a.png)');
    expect(root.querySelector('img')).toBeNull();
    fireEvent.click(screen.getByRole('button', { name: /Load image from example.com/ }));
    expect(root.querySelector('img')).toHaveAttribute('referrerpolicy', 'no-referrer');
    expect(document.activeElement).toBe(root.querySelector('.turnwise-image'));
    update('![cat](https://example.com/b.png)');
    expect(root.querySelector('img')).toBeNull();
  });

  test('allowed and embedded images show at once, and the rule also holds for a replaced img', () => {
    const { texts } = show(
      '![a](https://a.example/x) ![b](//b.example/x) ![c](data:image/png;base64,AA) ![d](javascript:x)',
      {
        allowImage: (url) => url.host === 'a.example',
        components: { img: ({ alt }) => <mark>{alt}</mark> },
      },
    );
    expect(texts('mark')).toEqual(['a', 'c']);
    expect(texts('button')).toEqual(['b Load image from b.example']);
  });
});

describe('formulas', () => {
  test.each(['**$12 now**, later $30', '$12 … $30', '$5-$10', '$5 or 10$', 'US$5/US$ 6', '$a and `$b`'])(
    '%s is not one',
    (text) => {
      for (const { root } of [show(text), show(text, { math })]) {
        expect(root.textContent).toBe(text.replace(/[*`]/g, ''));
        expect(root.querySelector('math')).toBeNull();
      }
    },
  );

  test.each(['a $x_1^2$ b', '$2x + 1$', '\\(x\\)', '$$\nx\n=\ny\n$$', '\\[\\frac{a}{b}\\]'])(
    '%j is one, only with math on',
    (text) => {
      expect(show(text, { math }).texts('math')).toHaveLength(1);
      expect(show(text).texts('math')).toHaveLength(0);
    },
  );

  test('a faulty one stays as written', () => {
    expect(show('$\\nope{x}$', { math }).root.textContent).toBe('$\\nope{x}$');
  });
});

describe('a growing text', () => {
  test('lexes and draws only its last block', () => {
    const p = vi.fn(({ children }) => <p>{children}</p>);
    // The parser asks about a formula at each dollar sign that it passes.
    const read = vi.fn();
    const options = { components: { p }, math: { read }, streaming: true };
    const { update } = show('$1 one\n\n$2 two\n\n$3 thr', options);
    vi.clearAllMocks();
    update('$1 one\n\n$2 two\n\n$3 three', {
      components: { p },
      labels: { ...labels },
      allowImage: () => false,
    });
    expect(read.mock.calls).toEqual([['$3 three', false]]);
    expect(p.mock.calls.map(([props]) => props.children)).toEqual(['$3 three']);
  });

  test('shows no syntax at any length, and never takes back what it showed', () => {
    const text =
      '# Title\n\nSome **bold _and_ more**, ***both***, ~~old~~, `code` and a [link](https://example.com/a_(b)) here.\n\n' +
      '- one\n- [x] two\n\n| a | b |\n| :-- | --: |\n| c | **d** |\n\n```js\nlet x\n```\n\nEnd';
    const { root, update } = show('', { streaming: true });
    let before = '';
    for (let length = 1; length <= text.length; length++) {
      update(text.slice(0, length));
      const now = root.textContent.replace(/\s/g, '');
      expect(now, text.slice(0, length)).not.toMatch(/[*_~`#|[\]():-]/);
      expect(now.slice(0, before.length), text.slice(0, length)).toBe(before);
      before = now;
    }
    expect(before).toBe(show(text).root.textContent.replace(/\s/g, ''));
  });

  test.each(['**bo', '[link](ht', '| a | b |'])('%s is unaltered when it is not streaming', (text) => {
    expect(show(text).root.textContent).toBe(text);
  });
});

describe('awkward input', () => {
  test.each([
    ['quotes', `${'>'.repeat(5000)} a`],
    ['asterisks', `${'*'.repeat(20_000)}a${'*'.repeat(20_000)}`],
    ['underscores', `${'_'.repeat(20_000)}a${'_'.repeat(20_000)}`],
    ['brackets', `${'['.repeat(20_000)}a${']'.repeat(20_000)}`],
    ['links', `${'![a]('.repeat(10_000)})`],
    ['closers after an address', `http://a${')'.repeat(20_000)}`],
    ['lists', `${'- '.repeat(5000)}a`],
    ['emphasis', `${'*a '.repeat(10_000)}b*`],
  ])('thousands of nested %s are plain text', (_name, text) => {
    for (const streaming of [false, true]) {
      const { texts } = show(`**before**\n\n${text}`, { streaming });
      expect(texts('p')).toEqual(['before', text]);
      expect(texts('strong')).toEqual(['before']);
    }
  });

  test.each([
    ['p', '', 'word '.repeat(20) + '\n\n'],
    ['li', '', `- ${'word '.repeat(20)}\n`],
    ['td', '| a |\n| - |\n', `| ${'word '.repeat(20)} |\n`],
  ])('a long run of %s arrives in slices, and whole', async (tag, head, line) => {
    const { root, texts } = show(head + line.repeat(600));
    expect(texts(tag).length).toBeLessThan(600);
    expect(root).toHaveAttribute('aria-busy');
    await waitFor(() => expect(root).not.toHaveAttribute('aria-busy'), { timeout: 20_000 });
    expect(texts(tag)).toHaveLength(600);
  });
});
