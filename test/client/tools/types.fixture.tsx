import { Chat, defineTool } from 'turnwise';
import { travila } from 'turnwise/travila';
import * as z from 'zod';
import * as mini from 'zod/mini';

const order = defineTool({
  description: 'Finds an order.',
  parameters: z.object({ id: z.string().transform(Number) }),
  needsApproval: ({ id }) => id > 100,
  execute(args, { signal }) {
    // @ts-expect-error The handler gets the schema's output, a number.
    args.id satisfies string;
    return [args.id.toFixed(), signal.aborted];
  },
  render({ args }) {
    // @ts-expect-error The card gets what the agent wrote, a string.
    args.id satisfies number;
    return <p>{args.id.trim()}</p>;
  },
});

export const chat = (
  <Chat
    backend={travila({ baseUrl: '/api' })}
    tools={{
      order,
      mini: defineTool({
        description: '',
        parameters: mini.object({ n: mini.number() }),
        execute: ({ n }) => n + 1,
      }),
      inline: { description: '', parameters: z.object({}), execute: () => Date.now() },
      plain: { description: '', parameters: { type: 'object' }, execute: ({ n }: { n: number }) => n + 1 },
      // @ts-expect-error A tool needs parameters.
      bare: { description: '' },
    }}
  />
);
