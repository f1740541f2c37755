// The first phase of parsing, as the CommonMark specification lays it out. Each line first continues some of the
// open containers (quotes and list items). What is left of it starts new blocks, or joins the open leaf block.

import type { MarkdownMath } from '../options.ts';
import {
  closesFence,
  FENCE,
  FORMULA_START,
  HEADING_MARKER,
  HEADING_UNDERLINE,
  LIST_MARKER,
  THEMATIC_BREAK,
} from './block-markers.ts';
import { MAX_NESTING, MAX_SEARCHES } from './limits.ts';
import { CODE_INDENT, Line } from './line.ts';
import { takeDefinitions } from './links.ts';
import type { Block, Code, Heading, Item, Links, List, Paragraph, Prose, Quote, Table } from './nodes.ts';
import { addRow, startTable, TABLE_RULE } from './tables.ts';

/** Looking for `$$` in a paragraph longer than this counts as a search, even when it finds a formula. */
const LONG_PARAGRAPH = 2000;

/** A displayed formula that is being read. Nothing in its lines is markdown. */
interface OpenFormula {
  linesLeft: number;
  depth: number;
  /** It began its paragraph, which therefore ends with it. */
  standsAlone: boolean;
}

class BlockReader {
  readonly root: Quote = { type: 'blockquote', children: [] };
  /** Every paragraph, heading and table cell so far. */
  readonly prose: Prose[] = [];

  #source: string;
  #links: Links;
  #math: MarkdownMath | undefined;
  /** The containers that the previous line was in, outermost first. */
  #containers: (Quote | Item)[] = [this.root];
  /** How many of them the current line is in. */
  #depth = 1;
  /** The block that further lines may join. */
  #leaf: Paragraph | Code | Table | undefined;
  /** If the previous line was blank, the depth from which it was. A lone `>` is blank only inside that quote. */
  #blankFromDepth = Infinity;
  #formula: OpenFormula | undefined;
  #searches = 0;
  /** The index in the source at which the current line ends. */
  #lineEnd = -1;

  constructor(source: string, links: Links, math: MarkdownMath | undefined) {
    this.#source = source;
    this.#links = links;
    this.#math = math;
  }

  readAll() {
    for (const text of this.#source.replace(/\n$/, '').split('\n')) {
      this.#lineEnd += text.length + 1;
      this.#readLine(new Line(text));
    }
    this.#closeLeaf();
  }

  #readLine(line: Line) {
    const quoteDepth = this.#continueContainers(line);
    const isVerbatim = this.#continueFormula(line) || this.#continueFencedCode(line);
    const isBlank = !isVerbatim && !line.text;
    if (isBlank) this.#readBlankLine(line);
    else if (!isVerbatim) this.#readContent(line);
    this.#countFormulaLine();
    this.#blankFromDepth = isBlank ? quoteDepth : Infinity;
  }

  /** Consumes the markers of the containers that the line continues. Returns the depth of its innermost quote. */
  #continueContainers(line: Line): number {
    let quoteDepth = 1;
    for (this.#depth = 1; this.#depth < this.#containers.length; this.#depth++) {
      const container = this.#containers[this.#depth]!;
      if (container.type === 'blockquote') {
        if (!line.takeQuoteMarker()) break;
        quoteDepth = this.#depth + 1;
      } else {
        // A blank line ends only an item that is still empty.
        const continuesItem = line.text ? line.indent >= container.indent : container.children.length > 0;
        if (!continuesItem) break;
        line.skipIndent(container.indent);
      }
    }
    return quoteDepth;
  }

  /** The open leaf, if the current line is in all of its containers. */
  #leafInReach() {
    return this.#depth === this.#containers.length ? this.#leaf : undefined;
  }

  #continueFormula(line: Line): boolean {
    if (this.#leaf?.type !== 'p' || !this.#formula || this.#depth < this.#formula.depth) return false;
    this.#leaf.source += `\n${line.text}`;
    return true;
  }

  #continueFencedCode(line: Line): boolean {
    const code = this.#leafInReach();
    if (code?.type !== 'pre' || !code.fence) return false;
    if (line.indent < CODE_INDENT && closesFence(code.fence, line.text)) {
      this.#closeLeaf();
    } else {
      line.skipIndent(code.indent);
      code.lines.push(line.rest);
    }
    return true;
  }

  #readBlankLine(line: Line) {
    // Only indented code goes on past a blank line.
    if (this.#leafInReach()?.type === 'pre') this.#readIndentedCode(line);
    else this.#closeLeaf();
  }

  /** Reads what is left of a line after the markers of its containers. */
  #readContent(line: Line) {
    if (!line.text) return;
    const leaf = this.#leafInReach();
    if (line.indent < CODE_INDENT) {
      if (this.#startBlock(line, leaf?.type === 'p' ? leaf : undefined)) return;
      if (leaf?.type !== 'table') this.#startFormula(line.text);
    } else if (this.#leaf?.type !== 'p') {
      this.#readIndentedCode(line);
      return;
    }

    if (leaf?.type === 'table') this.#addTableRow(leaf, line.text);
    else this.#readParagraphLine(line.text);
  }

  /** Tries each kind of block in order of precedence. `paragraph` is the one that a new block would interrupt. */
  #startBlock(line: Line, paragraph: Paragraph | undefined): boolean {
    return (
      this.#startQuote(line) ||
      this.#startFencedCode(line) ||
      this.#startHeading(line.text) ||
      (paragraph !== undefined && this.#convertParagraph(paragraph, line.text)) ||
      this.#startThematicBreak(line.text) ||
      this.#startItem(line, paragraph !== undefined)
    );
  }

  #startQuote(line: Line): boolean {
    if (!line.takeQuoteMarker()) return false;
    this.#enter(this.#add<Quote>({ type: 'blockquote', children: [] }));
    this.#readContent(line);
    return true;
  }

  #startFencedCode({ text, indent }: Line): boolean {
    const fence = FENCE.exec(text)?.[0];
    if (!fence) return false;
    this.#leaf = this.#add<Code>({ type: 'pre', lines: [], fence, indent, info: text.slice(fence.length) });
    return true;
  }

  #startHeading(text: string): boolean {
    const hashes = HEADING_MARKER.exec(text)?.[0];
    if (!hashes) return false;
    const withoutClosingHashes = text.slice(hashes.length).replace(/[ \t]#+[ \t]*$/, '');
    this.#addHeading(withoutClosingHashes.trimStart(), hashes.length);
    return true;
  }

  /** An underline makes a heading of the paragraph above it. A table's rule makes a header of its last line. */
  #convertParagraph(paragraph: Paragraph, text: string): boolean {
    const isTableRule = TABLE_RULE.test(text);
    if (!isTableRule && !HEADING_UNDERLINE.test(text)) return false;
    paragraph.source = takeDefinitions(paragraph.source, this.#links);
    const above = paragraph.source;

    if (above && !isTableRule) {
      paragraph.source = '';
      this.#addHeading(above, text[0] === '=' ? 1 : 2);
      return true;
    }

    const headerStart = above.lastIndexOf('\n') + 1;
    const header = above.slice(headerStart);
    const table = above ? startTable(header, text) : undefined;
    if (!table) {
      this.#countSearch();
      return false;
    }
    paragraph.source = above.slice(0, headerStart);
    this.#leaf = this.#add(table);
    this.#addTableRow(table, header);
    return true;
  }

  #startThematicBreak(text: string): boolean {
    if (!THEMATIC_BREAK.test(text)) return false;
    this.#add({ type: 'hr' });
    return true;
  }

  #startItem(line: Line, interruptsParagraph: boolean): boolean {
    const [marker, number] = LIST_MARKER.exec(line.text) ?? [];
    if (!marker) return false;
    const start = number ? Number(number) : undefined;
    // A wrapped sentence may well put a number or a lone dash at the start of a line.
    const couldBeProse = (start ?? 1) !== 1 || line.text.trimEnd() === marker;
    if (interruptsParagraph && couldBeProse) return false;

    this.#closeLeaf();
    const sign = marker.at(-1)!;
    let list = this.#containers.at(-1)!.children.at(-1);
    if (list?.type === 'list' && list.sign === sign) list.loose ||= this.#depth >= this.#blankFromDepth;
    else list = this.#add<List>({ type: 'list', sign, start, children: [] });

    const item: Item = { type: 'li', indent: line.takeListMarker(marker), children: [] };
    list.children.push(item);
    this.#enter(item);
    this.#readContent(line);
    return true;
  }

  /** A formula stays in its paragraph's text, for the inline phase. This only notes how many lines it takes. */
  #startFormula(text: string) {
    if (!this.#math || !FORMULA_START.test(text)) return;
    const above = this.#leaf?.type === 'p' ? this.#leaf.source : '';
    // After an odd number of `$$`, this one closes a formula that began within a line.
    const isInsideFormula = above.split('$$').length % 2 === 0;
    const formula = isInsideFormula
      ? undefined
      : this.#math.read(this.#source.slice(this.#lineEnd - text.length), true);
    if (!formula || above.length > LONG_PARAGRAPH) this.#countSearch();
    if (!formula) return;
    if (this.#leaf?.type !== 'p') this.#openParagraph('');
    this.#formula = { linesLeft: formula.raw.split('\n').length, depth: this.#depth, standsAlone: !above };
  }

  #countFormulaLine() {
    if (!this.#formula) return;
    this.#formula.linesLeft--;
    if (this.#formula.linesLeft > 0) return;
    if (this.#formula.standsAlone) this.#closeLeaf();
    this.#formula = undefined;
  }

  #readIndentedCode(line: Line) {
    const leaf = this.#leafInReach();
    line.skipIndent(CODE_INDENT);
    if (leaf?.type === 'pre') leaf.lines.push(line.rest);
    else this.#leaf = this.#add<Code>({ type: 'pre', lines: [line.rest], indent: CODE_INDENT });
  }

  #readParagraphLine(text: string) {
    // A paragraph goes on even where the line lacks its containers' markers: CommonMark's "lazy continuation".
    if (this.#leaf?.type === 'p') {
      this.#leaf.source += this.#leaf.source ? `\n${text}` : text;
      return;
    }
    const parent = this.#containers[this.#depth - 1]!;
    this.#openParagraph(text, parent.type === 'li' && parent.children.length === 0);
  }

  #openParagraph(source: string, startsItem?: boolean) {
    const paragraph: Paragraph = { type: 'p', source, startsItem, children: [] };
    this.prose.push(paragraph);
    this.#leaf = this.#add(paragraph);
  }

  #addHeading(source: string, depth: number) {
    const heading: Heading = { type: 'heading', source, depth, children: [] };
    this.prose.push(heading);
    this.#add(heading);
  }

  #addTableRow(table: Table, text: string) {
    for (const cell of addRow(table, text)) this.prose.push(cell);
  }

  /** Adds a block to the innermost container that the current line is in. */
  #add<Added extends Block>(block: Added): Added {
    this.#closeLeaf();
    const parent = this.#containers.at(-1)!;
    // A blank line between two blocks of an item makes its whole list loose.
    if (parent.type === 'li' && parent.children.length > 0 && this.#depth > this.#blankFromDepth) {
      const list = this.#containers.at(-2)!.children.at(-1) as List;
      list.loose = true;
    }
    parent.children.push(block);
    return block;
  }

  #enter(container: Quote | Item) {
    this.#containers.push(container);
    this.#depth = this.#containers.length;
    if (this.#depth > MAX_NESTING) throw new RangeError('The markdown nests too deeply.');
  }

  /** Ends the open leaf, and the containers that the current line is not in. */
  #closeLeaf() {
    if (this.#leaf?.type === 'p') this.#leaf.source = takeDefinitions(this.#leaf.source, this.#links);
    this.#leaf = undefined;
    this.#formula = undefined;
    this.#containers.length = this.#depth;
  }

  #countSearch() {
    this.#searches++;
    if (this.#searches > MAX_SEARCHES) throw new RangeError('The markdown is too tangled.');
  }
}

/**
 * Finds the blocks in one pass over the lines, and adds link definitions to `links`. `prose` lists the
 * paragraphs, headings and cells, whose inline content is still to be read. It throws past a limit.
 */
export function readBlocks(source: string, links: Links, math?: MarkdownMath) {
  const reader = new BlockReader(source, links, math);
  reader.readAll();
  return { blocks: reader.root.children, prose: reader.prose };
}
