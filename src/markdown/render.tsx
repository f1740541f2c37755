import type { MarkedToken, Token, Tokens } from 'marked';
import { createElement, Fragment, type ElementType, type ReactNode } from 'react';
import { CodeBlock } from './code-block.tsx';
import { Icon } from './icon.tsx';
import { Image } from './image.tsx';
import type { MarkdownComponents, Settings } from './options.ts';
import type { Heading } from './parse.ts';
import { isExternal, safeLink } from './safe-url.ts';

type AnyToken =
  | MarkedToken
  | { type: 'literal'; raw: string }
  | { type: 'formula'; raw: string; tex: string; display: boolean; block: boolean };

const NEW_TAB = { target: '_blank', rel: 'noopener noreferrer' };

// `dir="auto"` skips children that have a `dir`. So a first child has none, and speaks for its parent.
const direction = (own: boolean) => (own ? 'auto' : undefined);

/** Turns tokens into elements. No text is ever read as HTML. */
export function render(tokens: Token[], settings: Settings, decode: (text: string) => string): ReactNode {
  const { components, labels, allowImage, math } = settings;

  function element(
    tag: Exclude<keyof MarkdownComponents, 'codeBlock'>,
    props?: object,
    ...children: ReactNode[]
  ) {
    return createElement((components?.[tag] ?? tag) as ElementType, props, ...children);
  }

  function each<Item>(items: Item[], draw: (item: Item, index: number) => ReactNode): ReactNode {
    const nodes = items.map(draw);
    if (nodes.length === 1 && typeof nodes[0] === 'string') return nodes[0];
    return nodes.map((node, key) =>
      typeof node === 'string' ? node : <Fragment key={key}>{node}</Fragment>,
    );
  }

  const all = (children: Token[], top = false) =>
    each(children as AnyToken[], (child, index) => one(child, direction(top || index > 0)));

  function lines(text: string): ReactNode {
    if (!text.includes('\n')) return text;
    const parts = text
      .split('\n')
      .map((line, index, { length }) => (index < length - 1 ? line.trimEnd() : line));
    return each(parts, (line, index) =>
      index ? (
        <>
          {element('br')}
          {line}
        </>
      ) : (
        line
      ),
    );
  }

  const words = (children: Token[]): string =>
    (children as MarkedToken[])
      .map((child) => {
        if ('tokens' in child && child.tokens) return words(child.tokens);
        return child.type === 'escape' || child.type === 'codespan' ? child.text : decode(child.raw);
      })
      .join('');

  function table({ header, rows }: Tokens.Table, dir?: string) {
    const row = (cells: Tokens.TableCell[]) =>
      element(
        'tr',
        {},
        each(cells, (cell) => {
          // An empty corner heads nothing.
          const heads = cell.header && !!cell.text;
          const props = { scope: heads ? 'col' : undefined, 'data-align': cell.align ?? undefined };
          return element(heads ? 'th' : 'td', props, all(cell.tokens));
        }),
      );
    const body = rows.length > 0 && element('tbody', {}, each(rows, row));
    return (
      // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A keyboard must be able to scroll it.
      <div className="turnwise-table" role="group" aria-label={labels.table} tabIndex={0} dir={dir}>
        {element('table', {}, element('thead', {}, row(header)), body)}
      </div>
    );
  }

  function one(token: AnyToken, dir?: string): ReactNode {
    switch (token.type) {
      case 'space':
      case 'def':
        return null;
      case 'paragraph':
        return element('p', { dir }, all(token.tokens));
      case 'heading': {
        const outline = token.text ? { 'aria-level': (token as Heading).level } : { 'aria-hidden': true };
        return element(`h${token.depth as 1}`, { dir, ...outline }, all(token.tokens));
      }
      case 'blockquote':
        return element('blockquote', { dir }, all(token.tokens));
      case 'list': {
        const items = each(token.items, (item, index) => {
          const className = item.task ? 'turnwise-task' : undefined;
          return element('li', { dir: direction(index > 0), className }, all(item.tokens));
        });
        const start = token.ordered && token.start !== 1 ? token.start : undefined;
        return element(token.ordered ? 'ol' : 'ul', { dir, start }, items);
      }
      case 'checkbox':
        return (
          <Icon
            name={token.checked ? 'done' : 'open'}
            label={labels[token.checked ? 'taskDone' : 'taskOpen']}
          />
        );
      case 'table':
        return table(token, dir);
      case 'code': {
        const language = decode(token.lang ?? '').split(/\s/)[0] || undefined;
        const props = { code: token.text.replace(/\n$/, ''), language };
        const Own = components?.codeBlock;
        return Own ? <Own {...props} /> : <CodeBlock {...props} settings={settings} />;
      }
      case 'hr':
      case 'br':
        return element(token.type);
      case 'strong':
      case 'em':
      case 'del':
        return element(token.type, {}, all(token.tokens));
      case 'codespan':
        return element('code', { dir: 'ltr' }, token.text);
      case 'link': {
        const href = safeLink(token.autolink ? token.href : decode(token.href));
        const content = token.autolink ? token.text : all(token.tokens);
        if (href === undefined) return token.autolink ? token.raw : content;
        const title = token.title ? decode(token.title) : undefined;
        return element('a', { href, title, ...(isExternal(href) && NEW_TAB) }, content);
      }
      case 'image':
        return (
          <Image
            src={decode(token.href)}
            alt={words(token.tokens)}
            title={token.title ? decode(token.title) : undefined}
            allowImage={allowImage}
            label={labels.loadImage}
            as={components?.img}
          />
        );
      case 'formula': {
        const formula = math?.render(token.tex, token.display) ?? lines(token.raw.trim());
        return token.block ? element('p', {}, formula) : formula;
      }
      case 'escape':
        return token.text;
      case 'text':
        return token.tokens ? all(token.tokens) : lines(decode(token.raw));
      default:
        return /^<br\s*\/?>$/i.test(token.raw) ? element('br') : lines(token.raw);
    }
  }

  return all(tokens, true);
}
