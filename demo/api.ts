import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { createSandbox, type Sandbox } from './sandbox.ts';

const MOST_SANDBOXES = 100;

const command = z.object({
  control: z.string(),
  on: z.boolean(),
  conversationKey: z.optional(z.string()),
});

export type Command = z.infer<typeof command>;

const refuse = (status: number, message: string) => Response.json({ message }, { status });

/**
 * - `/api/view/<browser>` says what that browser's sandbox knows, and gives its address, `/api/<sandbox>`.
 * - `/api/<sandbox>/chat/<operation>` is its simulator.
 * - `/api/<sandbox>/control` takes a `Command`.
 *
 * An address is never used twice, so turns saved before a restart cannot meet a new history.
 */
export function createApi() {
  /** By browser, least recently viewed first. */
  const entries = new Map<string, { id: string; sandbox: Sandbox }>();

  function view(browser: string): Response {
    const entry = entries.get(browser) ?? { id: randomUUID(), sandbox: createSandbox() };
    entries.delete(browser);
    entries.set(browser, entry);
    for (const old of [...entries.keys()].slice(0, -MOST_SANDBOXES)) entries.delete(old);
    return Response.json({ address: `/api/${entry.id}`, ...entry.sandbox.view() });
  }

  return async (request: Request): Promise<Response> => {
    const [, , id, route = ''] = new URL(request.url).pathname.split('/');
    if (id === 'view') return view(route);

    const sandbox = [...entries.values()].find((entry) => entry.id === id)?.sandbox;
    if (!sandbox) return refuse(404, 'This sandbox no longer exists.');
    if (route === 'chat') return sandbox.handle(request);
    if (route !== 'control') return refuse(404, 'Unknown address.');
    const parsed = command.safeParse(await request.json().catch(() => undefined));
    if (!parsed.success || !sandbox.apply(parsed.data))
      return refuse(400, 'Unknown control or conversation.');
    return Response.json({});
  };
}
