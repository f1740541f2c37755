// The syntax tree. Plain text, addresses and titles are kept as written: escapes and entities are decoded on rendering.

/** Where a link or an image leads. */
export interface Target {
  href: string;
  title?: string;
}

/** Link definitions, by label. */
export type Links = Map<string, Target>;

export type Inline =
  | string
  | { type: 'br' }
  | { type: 'em' | 'strong' | 'del'; children: Inline[] }
  /** `literal` is text in which nothing is markdown, such as an HTML tag. */
  | { type: 'code' | 'literal'; text: string }
  | ({ type: 'link' | 'image'; children: Inline[] } & Target)
  /** An autolink: a bare web or e-mail address, or one in angle brackets. */
  | { type: 'address'; url: string; text: string; raw: string }
  | { type: 'formula'; raw: string; tex: string; display: boolean }
  | { type: 'task'; done: boolean };

/** A paragraph, heading or cell. Its `children` are read from `source` last, once every link definition is known. */
export interface Prose {
  source: string;
  /** It is the first block of a list item, and so may begin with a task's box. */
  startsItem?: boolean;
  children: Inline[];
}

export interface Paragraph extends Prose {
  type: 'p';
}

export interface Heading extends Prose {
  type: 'heading';
  /** As written: the number of `#` signs. */
  depth: number;
  /** Its `aria-level`. */
  level?: number;
}

export interface Code {
  type: 'pre';
  lines: string[];
  /** What follows the opening fence. Its first word names the language. */
  info?: string;
  /** Absent for indented code. */
  fence?: string;
  indent: number;
}

export type Alignment = 'left' | 'center' | 'right' | undefined;

export interface Table {
  type: 'table';
  align: Alignment[];
  /** The first is the header. */
  rows: Prose[][];
}

export interface Quote {
  type: 'blockquote';
  children: Block[];
}

export interface Item {
  type: 'li';
  /** How far its later lines are indented. */
  indent: number;
  children: Block[];
}

export interface List {
  type: 'list';
  /** The bullet, or the sign after the number. */
  sign: string;
  start?: number;
  /** Blank lines separate its items or their blocks, so its paragraphs get `<p>` elements. */
  loose?: boolean;
  children: Item[];
}

export type Block = Paragraph | Heading | Code | Table | Quote | List | { type: 'hr' };

export type Node = Block | Item | Inline;

export const childrenOf = (node: Node): readonly Node[] =>
  typeof node === 'object' && 'children' in node ? node.children : [];
