// A host's program, as written for the first release. `npm run test:released` compiles it against `dist`.
// It holds what comparing declarations cannot show: global types, inference and type arguments.
import { useRef } from 'react';
import { Chat, ChatWidget, Composer, defineTool, useWords } from 'turnwise';
import type { Backend, ChatWidgetHandle, Locale, Strings, Tool, ToolView, TurnReason } from 'turnwise';
import { en } from 'turnwise/locales/en';
import 'turnwise/widget';
import * as z from 'zod';

const lookUp = defineTool({
  description: 'Finds an order',
  parameters: z.object({ id: z.string().transform(Number) }),
  execute: ({ id }) => id.toFixed(),
  needsApproval: ({ id }) => id > 100,
  render: ({ args }) => args.id.toUpperCase(),
});
export const typedTool: Tool<{ id: string }, { id: number }> = lookUp;
export const idOf = (view: ToolView<{ id: string }>) => view.args.id;
export const reason: TurnReason<'incomplete'> = 'cut-off';

const own: Partial<Strings> = { greeting: 'Ahoy' };
const pirate: Locale = { ...en, strings: { ...en.strings, ...own } };

export function Help({ backend }: { backend: Backend }) {
  const widget = useRef<ChatWidgetHandle>(null);
  const form = useRef<HTMLFormElement>(null);
  const words = useWords();
  const label = (key: keyof Strings): string => words(key, { count: 1 });
  return (
    <>
      <Chat backend={backend} locale={pirate} strings={own} tools={{ lookUp }} />
      <ChatWidget ref={widget} backend={backend} title={label('greeting')} />
      <Composer ref={form} render={(props) => <form {...props} />} />
    </>
  );
}

const element = document.querySelector('turnwise-chat')!;
element.context = () => ({ page: location.pathname });
export const held: Promise<string | undefined> = element.send('Hi').then((result) => result.held);
element.addEventListener('turnwise-open', ({ detail }) => detail satisfies null);
element.addEventListener('turnwise-close', ({ detail }) => detail satisfies null);
element.addEventListener('turnwise-turn-change', ({ detail }) => detail.turn.status);
element.addEventListener('turnwise-unread', ({ detail }) => detail.count.toFixed());
element.addEventListener('turnwise-error', ({ detail }) => detail.message.trim());
document.addEventListener('turnwise-reply', ({ detail }) => detail.text.trim());
