import { createElement, Fragment, type ElementType, type ReactNode } from 'react';
import { Icon } from '../ui/icon.tsx';
import { CodeBlock } from './code-block.tsx';
import { Image } from './image.tsx';
import type { MarkdownComponents, Settings } from './options.ts';
import { isExternal, safeLink } from './safe-url.ts';
import type { Block, Code, Inline, Item, Node, Prose, Table } from './syntax/nodes.ts';

const NEW_TAB = { target: '_blank', rel: 'noopener noreferrer' };

/** Maps items to nodes with keys. Text needs none, and a lone text is returned as it is, which React renders faster. */
function mapKeyed<T>(items: T[], renderItem: (item: T, index: number) => ReactNode): ReactNode {
  const nodes = items.map(renderItem);
  if (nodes.length === 1 && typeof nodes[0] === 'string') return nodes[0];
  return nodes.map((node, key) => (typeof node === 'string' ? node : <Fragment key={key}>{node}</Fragment>));
}

/** A paragraph is empty once its link definitions, or a table's header, have been taken from it. */
const hasContent = (node: Node) => typeof node === 'string' || node.type !== 'p' || node.source !== '';

function isTask({ children: [first] }: Item): boolean {
  const box = first?.type === 'p' && first.children[0];
  return typeof box === 'object' && box.type === 'task';
}

/** Turns blocks into elements. No text is ever read as HTML. */
export function renderBlocks(
  blocks: Block[],
  settings: Settings,
  decode: (text: string) => string,
): ReactNode {
  const { components, labels, allowImage, math } = settings;

  /** An element, or the host's replacement for it. */
  function element(
    tag: Exclude<keyof MarkdownComponents, 'codeBlock'>,
    props?: object,
    ...children: ReactNode[]
  ) {
    return createElement((components?.[tag] ?? tag) as ElementType, props, ...children);
  }

  /** Links cannot nest, so an address inside a link's text is shown as text. */
  let isInLink = false;

  /**
   * Each block takes its direction from its own text, with `dir="auto"`. But that skips children that have a `dir`,
   * so a nested first child gets none, and its text sets the direction of its parent.
   */
  function renderNodes(nodes: readonly Node[], { tight = false, topLevel = false } = {}): ReactNode {
    return mapKeyed(nodes.filter(hasContent), (node, index) =>
      renderNode(node, topLevel || index > 0 ? 'auto' : undefined, tight),
    );
  }

  function renderLines(text: string): ReactNode {
    return mapKeyed(text.split('\n'), (line, index) => {
      if (index === 0) return line;
      return (
        <>
          {element('br')}
          {line}
        </>
      );
    });
  }

  function plainTextOf(node: Inline): string {
    if (typeof node === 'string') return decode(node);
    if ('children' in node) return node.children.map(plainTextOf).join('');
    if ('text' in node) return node.text;
    return 'raw' in node ? node.raw : '\n';
  }

  function renderTable({ align, rows: [header = [], ...rows] }: Table, dir?: string) {
    const renderRow = (cells: Prose[]) =>
      element(
        'tr',
        {},
        mapKeyed(cells, (cell, index) => {
          // An empty cell in the header row, such as a corner, is not a column header.
          const isHeader = cells === header && !!cell.source;
          const props = { scope: isHeader ? 'col' : undefined, 'data-align': align[index] };
          return element(isHeader ? 'th' : 'td', props, renderNodes(cell.children));
        }),
      );
    const body = rows.length > 0 && element('tbody', {}, mapKeyed(rows, renderRow));
    return (
      // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- A keyboard must be able to scroll it.
      <div className="turnwise-table" role="group" aria-label={labels.table} tabIndex={0} dir={dir}>
        {element('table', {}, element('thead', {}, renderRow(header)), body)}
      </div>
    );
  }

  /** Returns `undefined` if the address may not be linked. */
  function renderLink(address: string, content: ReactNode, title?: string) {
    const href = isInLink ? undefined : safeLink(address);
    if (href === undefined) return undefined;
    return element('a', { href, title, ...(isExternal(href) ? NEW_TAB : {}) }, content);
  }

  function renderCodeBlock({ info = '', fence, lines }: Code) {
    const language = /\S+/.exec(decode(info))?.[0];
    // Blank lines after indented code are not part of it.
    const end = fence ? lines.length : lines.findLastIndex((line) => line.trim()) + 1;
    const code = lines.slice(0, end).join('\n');
    const HostCodeBlock = components?.codeBlock;
    if (HostCodeBlock) return <HostCodeBlock code={code} language={language} />;
    return <CodeBlock code={code} language={language} settings={settings} />;
  }

  /** `tight` means that the node is in a list with no blank lines, whose paragraphs get no `<p>`. */
  function renderNode(node: Node, dir: string | undefined, tight: boolean): ReactNode {
    if (typeof node === 'string') return decode(node);
    const title = 'title' in node && node.title ? decode(node.title) : undefined;
    switch (node.type) {
      case 'p':
        return tight ? renderNodes(node.children) : element('p', { dir }, renderNodes(node.children));
      case 'heading': {
        // An empty heading has no level, and is hidden from screen readers.
        const outline = node.level ? { 'aria-level': node.level } : { 'aria-hidden': true };
        return element(`h${node.depth as 1}`, { dir, ...outline }, renderNodes(node.children));
      }
      case 'blockquote':
        return element('blockquote', { dir }, renderNodes(node.children));
      case 'list': {
        const { start, loose, children } = node;
        const props = { dir, start: start === 1 ? undefined : start };
        return element(start === undefined ? 'ul' : 'ol', props, renderNodes(children, { tight: !loose }));
      }
      case 'li': {
        const className = isTask(node) ? 'turnwise-task' : undefined;
        return element('li', { dir, className }, renderNodes(node.children, { tight }));
      }
      case 'task':
        return (
          <Icon name={node.done ? 'ticked' : 'box'} label={labels[node.done ? 'taskDone' : 'taskOpen']} />
        );
      case 'table':
        return renderTable(node, dir);
      case 'pre':
        return renderCodeBlock(node);
      case 'hr':
      case 'br':
        return element(node.type);
      case 'strong':
      case 'em':
      case 'del':
        return element(node.type, {}, renderNodes(node.children));
      case 'code':
        return element('code', { dir: 'ltr' }, node.text);
      case 'address':
        return renderLink(node.url, node.text) ?? node.raw;
      case 'link': {
        isInLink = true;
        const content = renderNodes(node.children);
        isInLink = false;
        return renderLink(decode(node.href), content, title) ?? content;
      }
      case 'image':
        return (
          <Image
            src={decode(node.href)}
            alt={plainTextOf(node)}
            title={title}
            allowImage={allowImage}
            label={labels.loadImage}
            as={components?.img}
          />
        );
      case 'formula':
        return math?.render(node.tex, node.display) ?? renderLines(node.raw);
      case 'literal':
        return renderLines(node.text);
    }
  }

  return renderNodes(blocks, { topLevel: true });
}
