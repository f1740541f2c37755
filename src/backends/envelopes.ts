import type { OutgoingMessage } from '../core/backend.ts';
import type { Part } from '../core/message.ts';

// Context and text files travel as text parts of their own, wrapped so that any later read can tell them from typing.
const OPENING = /^<turnwise-(context|file|missing-file)(?: name=("(?:[^"\\]|\\.)*"))?>\n/;
/** Unseen, and put before typed text that begins as an envelope does, or would once a server had trimmed it. */
const WORD_JOINER = '\u2060';
const LOOKALIKE = /^[\s\u2060]*<turnwise-/;

const wrap = (tag: string, name: string | undefined, body: string) =>
  `<turnwise-${tag}${name === undefined ? '' : ` name=${JSON.stringify(name)}`}>\n${body}\n</turnwise-${tag}>`;

export type OutgoingPart =
  | { kind: 'text'; text: string }
  | Extract<NonNullable<OutgoingMessage['files']>[number], { kind: 'image' | 'stored' }>;

/** A message as the parts that any server can carry. */
export function partsOf({ text, files = [], context }: OutgoingMessage): OutgoingPart[] {
  const said = (words: string): OutgoingPart => ({ kind: 'text', text: words });
  return [
    ...(text.trim() ? [said(LOOKALIKE.test(text) ? WORD_JOINER + text : text)] : []),
    ...files.map((file) => {
      if (file.kind === 'text') return said(wrap('file', file.name, file.text));
      return file.kind === 'omitted'
        ? said(wrap('missing-file', file.name, 'This file could not be attached.'))
        : file;
    }),
    ...(context ? [said(wrap('context', undefined, context))] : []),
  ];
}

function unquote(quoted: string | undefined): string | undefined {
  try {
    return JSON.parse(quoted!) as string;
  } catch {
    return undefined;
  }
}

/** What to show of a text part of a question. */
export function openEnvelope(text: string): Part[] {
  const [, tag, name] = OPENING.exec(text) ?? [];
  if (tag === 'context') return [];
  if (tag) return [{ type: 'file', name: unquote(name), omitted: tag === 'missing-file' || undefined }];
  return [
    { type: 'text', text: text.startsWith(WORD_JOINER) && LOOKALIKE.test(text) ? text.slice(1) : text },
  ];
}
