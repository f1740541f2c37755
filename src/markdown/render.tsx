import { createElement, Fragment, type ElementType, type ReactNode } from 'react';
import { Icon } from '../ui/icon.tsx';
import { CodeBlock } from './code-block.tsx';
import { Image } from './image.tsx';
import type { MarkdownComponents, Settings } from './options.ts';
import { isExternal, safeLink } from './safe-url.ts';
import type { Block, Inline, Item, Node, Prose, Table } from './syntax/nodes.ts';

const NEW_TAB = { target: '_blank', rel: 'noopener noreferrer' };

// `dir="auto"` skips children that have a `dir`. So a first child has none, and speaks for its parent.
const direction = (own: boolean) => (own ? 'auto' : undefined);

function isTask({ children: [first] }: Item): boolean {
  const box = first?.type === 'p' && first.children[0];
  return typeof box === 'object' && box.type === 'task';
}

/** Turns blocks into elements. No text is ever read as HTML. */
export function render(blocks: Block[], settings: Settings, decode: (text: string) => string): ReactNode {
  const { components, labels, allowImage, math } = settings;

  function element(
    tag: Exclude<keyof MarkdownComponents, 'codeBlock'>,
    props?: object,
    ...children: ReactNode[]
  ) {
    return createElement((components?.[tag] ?? tag) as ElementType, props, ...children);
  }

  function each<Each>(items: Each[], draw: (item: Each, index: number) => ReactNode): ReactNode {
    const nodes = items.map(draw);
    if (nodes.length === 1 && typeof nodes[0] === 'string') return nodes[0];
    return nodes.map((node, key) =>
      typeof node === 'string' ? node : <Fragment key={key}>{node}</Fragment>,
    );
  }

  /** Addresses within a link are only its words. */
  let inLink = false;

  const all = (nodes: readonly Node[], tight = false, top = false) =>
    each(
      // A paragraph is empty once its definitions, or the header of a table, have been taken from it.
      nodes.filter((node) => typeof node === 'string' || node.type !== 'p' || node.source),
      (node, index) => one(node, direction(top || index > 0), tight),
    );

  function lines(text: string): ReactNode {
    return each(text.split('\n'), (line, index) =>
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

  const words = (nodes: Inline[]): string =>
    nodes
      .map((node) => {
        if (typeof node === 'string') return decode(node);
        if ('children' in node) return words(node.children);
        return 'text' in node ? node.text : 'raw' in node ? node.raw : '\n';
      })
      .join('');

  function table({ align, rows: [header = [], ...rows] }: Table, dir?: string) {
    const row = (cells: Prose[]) =>
      element(
        'tr',
        {},
        each(cells, (cell, index) => {
          // An empty corner heads nothing.
          const heads = cells === header && !!cell.source;
          const props = { scope: heads ? 'col' : undefined, 'data-align': align[index] };
          return element(heads ? 'th' : 'td', props, all(cell.children));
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

  function link(address: string, content: ReactNode, title?: string) {
    const href = inLink ? undefined : safeLink(address);
    return href !== undefined && element('a', { href, title, ...(isExternal(href) && NEW_TAB) }, content);
  }

  function one(node: Node, dir: string | undefined, tight: boolean): ReactNode {
    if (typeof node === 'string') return decode(node);
    const title = 'title' in node && node.title ? decode(node.title) : undefined;
    switch (node.type) {
      case 'p':
        return tight ? all(node.children) : element('p', { dir }, all(node.children));
      case 'heading': {
        const outline = node.level ? { 'aria-level': node.level } : { 'aria-hidden': true };
        return element(`h${node.depth as 1}`, { dir, ...outline }, all(node.children));
      }
      case 'blockquote':
        return element('blockquote', { dir }, all(node.children));
      case 'list': {
        const { start, loose, children } = node;
        const props = { dir, start: start === 1 ? undefined : start };
        return element(start === undefined ? 'ul' : 'ol', props, all(children, !loose));
      }
      case 'li': {
        const className = isTask(node) ? 'turnwise-task' : undefined;
        return element('li', { dir, className }, all(node.children, tight));
      }
      case 'task':
        return (
          <Icon name={node.done ? 'ticked' : 'box'} label={labels[node.done ? 'taskDone' : 'taskOpen']} />
        );
      case 'table':
        return table(node, dir);
      case 'pre': {
        const language = /\S+/.exec(decode(node.info ?? ''))?.[0];
        // Blank lines after indented code are no part of it.
        const end = node.fence ? undefined : node.lines.findLastIndex((line) => line.trim()) + 1;
        const props = { code: node.lines.slice(0, end).join('\n'), language };
        const Own = components?.codeBlock;
        return Own ? <Own {...props} /> : <CodeBlock {...props} settings={settings} />;
      }
      case 'hr':
      case 'br':
        return element(node.type);
      case 'strong':
      case 'em':
      case 'del':
        return element(node.type, {}, all(node.children));
      case 'code':
        return element('code', { dir: 'ltr' }, node.text);
      case 'address':
        return link(node.url, node.text) || node.raw;
      case 'link': {
        inLink = true;
        const content = all(node.children);
        inLink = false;
        return link(decode(node.href), content, title) || content;
      }
      case 'image':
        return (
          <Image
            src={decode(node.href)}
            alt={words(node.children)}
            title={title}
            allowImage={allowImage}
            label={labels.loadImage}
            as={components?.img}
          />
        );
      case 'formula':
        return math?.render(node.tex, node.display) ?? lines(node.raw);
      case 'literal':
        return lines(node.text);
    }
  }

  return all(blocks, false, true);
}
