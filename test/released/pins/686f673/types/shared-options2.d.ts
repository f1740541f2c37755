import { ComponentType, JSX, ReactNode } from 'react';
type Tag =
  | `h${1 | 2 | 3 | 4 | 5 | 6}`
  | ('p' | 'blockquote' | 'hr' | 'ul' | 'ol' | 'li' | 'pre')
  | ('a' | 'img' | 'code' | 'strong' | 'em' | 'del' | 'br')
  | ('table' | 'thead' | 'tbody' | 'tr' | 'th' | 'td');
type MarkdownComponents = {
  [Name in Tag]?: ComponentType<JSX.IntrinsicElements[Name]>;
} & {
  codeBlock?: ComponentType<{
    code: string;
    language: string | undefined;
  }>;
};
interface MarkdownMath {
  read(
    source: string,
    block: boolean,
  ):
    | {
        raw: string;
        tex: string;
        display: boolean;
      }
    | undefined;
  render(tex: string, display: boolean): ReactNode;
}
interface MarkdownOptions {
  components?: MarkdownComponents;
  allowImage?: (url: URL) => boolean;
  math?: MarkdownMath;
}
export type { MarkdownComponents, MarkdownMath, MarkdownOptions };
