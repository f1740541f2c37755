import type { Backend, CallOptions } from '../../core/backend.ts';
import type { ConversationState, PendingCall } from '../../core/conversation.ts';
import { parseBody } from '../http.ts';
import type { Assumptions } from './assumptions.ts';
import type { Call } from './call.ts';
import type { TravilaOptions } from './options.ts';
import { readHistory, type Source } from './read-history.ts';
import { refuseBareError } from './read-responses.ts';
import { readPending } from './read-tools.ts';
import * as schemas from './schemas.ts';

/** What each state was read from. It is not per backend, since a host may make one on every render. */
const sources = new WeakMap<ConversationState, Source>();

export function createReadConversation(
  call: Call,
  { approvals }: TravilaOptions,
  assumptions: Assumptions,
): Backend['readConversation'] {
  async function readOnce(
    conversationKey: string,
    previous: ConversationState | undefined,
    options: CallOptions,
  ) {
    const earlier = previous && sources.get(previous);
    const { bytes, url } = await call(
      'conversation-state',
      { conversationKey, since: earlier?.since },
      options,
      { known: earlier?.bytes },
    );
    const source = readHistory(bytes, url, earlier, assumptions);
    sources.set(source.state, source);
    return source.state;
  }

  async function listTools(conversationKey: string, options: CallOptions) {
    const { text, url } = await call('list-pending-client-tools', { conversationKey }, options);
    const wire = parseBody(schemas.pendingTools, text, url);
    refuseBareError(wire, ['toolCalls']);
    return readPending(wire.toolCalls);
  }

  return async (key, { previous, hasTools, signal }) => {
    let state = await readOnce(key, previous, { signal });
    const runId = state.activeRun?.id;
    if (runId === undefined) return state;
    const [tools, asked = []] = await Promise.all([
      hasTools ? listTools(key, { signal }) : [],
      approvals?.list(key, runId, { signal }),
    ]);
    const pending = [
      // A call that is on both lists must not run before its approval.
      ...tools.filter(({ id }) => !asked.some((call) => call.id === id)),
      ...asked.map((each): PendingCall => ({ arguments: {}, ...each, type: 'approval' })),
    ];
    if (pending.length === 0) return state;

    // The list does not say whose calls they are. They are this run's if it is active on both sides of it.
    const known = previous?.activeRun?.id === runId ? previous.activeRun.pending : undefined;
    if (!pending.every(({ id }) => known?.some((call) => call.id === id)))
      state = await readOnce(key, state, { signal });
    if (state.activeRun?.id !== runId) return state;
    const waiting = { ...state, activeRun: { id: runId, pending } };
    sources.set(waiting, sources.get(state)!);
    return waiting;
  };
}
