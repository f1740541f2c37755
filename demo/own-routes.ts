// Cancel, approvals, upload, rename and delete are not operations of the Travila API.
// The demo's server offers them as routes of its own, as a host's server would.
import type { Clock, Simulator } from 'turnwise/testing';
import * as z from 'zod/mini';

/** An upload is slowed down by this much for each slice, so that its progress can be seen. */
const SLICE_MS = 250;

const fields = z.object({
  key: z.string(),
  runId: z.optional(z.string()),
  callId: z.optional(z.string()),
  approved: z.optional(z.boolean()),
  text: z.optional(z.string()),
});

export type Fields = z.infer<typeof fields>;

export const refuse = (status: number, message: string) => Response.json({ message }, { status });

interface Parts {
  simulator: Simulator;
  clock: Clock;
  /** The ids that the simulator can resolve. */
  files: string[];
  nextUpload: () => 'fails' | 'vanishes' | undefined;
}

export function createOwnRoutes({ simulator, clock, files, nextUpload }: Parts) {
  // The simulator can neither rename nor delete, so both are laid over it.
  const titles = new Map<string, string | undefined>();
  const deleted = new Set<unknown>();

  async function list() {
    const response = await simulator.fetch('/list-threads', { method: 'POST', body: '{}' });
    const { threads = [] } = (await response.json()) as { threads?: { threadId: string; title?: string }[] };
    return threads.flatMap(({ threadId: key, title }) =>
      deleted.has(key) ? [] : { key, title: titles.get(key) ?? title },
    );
  }

  /** Takes one slice of a file. Only the id is kept: the bytes are thrown away. */
  async function upload(query: URLSearchParams) {
    await new Promise<void>((resolve) => clock.setTimeout(resolve, SLICE_MS));
    if (query.get('last') !== 'true') return Response.json({});
    const outcome = nextUpload();
    if (outcome === 'fails') return refuse(507, 'The demo was told to fail this upload.');
    if (outcome !== 'vanishes') files.push(query.get('id') ?? '');
    return Response.json({});
  }

  const routes = new Map<string, (given: Fields) => unknown>([
    ['cancel', ({ key, runId }) => simulator.cancel(key, runId)],
    ['approvals', ({ key, runId }) => simulator.approvals(key).filter((each) => each.runId === runId)],
    [
      'decide',
      ({ key, callId = '', approved = false, text }) =>
        simulator.decide(key, callId, approved, text || undefined),
    ],
    ['rename', ({ key, text }) => void titles.set(key, text)],
    ['delete', ({ key }) => (deleted.add(key), simulator.cancel(key))],
  ]);

  return {
    async handle(name: string, request: Request): Promise<Response> {
      if (name === 'list') return Response.json(await list());
      if (name === 'upload') return upload(new URL(request.url).searchParams);
      const route = routes.get(name);
      const given = fields.safeParse(await request.json().catch(() => undefined)).data;
      if (!route || !given || !simulator.conversations().includes(given.key))
        return refuse(404, 'Unknown route or conversation.');
      return Response.json(route(given) ?? {});
    },

    /** Whether a request to the simulator is about a deleted conversation. */
    async namesDeleted(request: Request): Promise<boolean> {
      const body = (await request
        .clone()
        .json()
        .catch(() => null)) as { conversationKey?: unknown } | null;
      return deleted.has(body?.conversationKey);
    },
  };
}
