import type { Backend, CallOptions } from '../../core/backend.ts';
import { BackendError } from '../../core/failure.ts';
import { createApi, runPath, threadPath } from './api.ts';
import type { LangGraphOptions } from './options.ts';
import { toConversation } from './read-conversation.ts';
import { reportRun } from './read-runs.ts';
import * as schemas from './schemas.ts';
import { readStream } from './stream.ts';
import { createThreadReader, isResume, type Thread } from './thread.ts';
import { strategyFor, writeMessage } from './write-requests.ts';

const MOST_LISTED = 100;
const MOST_REMEMBERED = 8;
/** No thread is named, so a 404 is about the address. */
const unnamed = { 404: 'wrong-address' } as const;

/** The backend for a LangGraph server, and a graph that keeps its history in `messages`. */
export function langgraph(options: LangGraphOptions): Backend {
  const baseUrl = options.baseUrl.trim().replace(/\/+$/, '');
  const { assistantId, threadMetadata } = options;
  const api = createApi(baseUrl, options);
  const readers = new Map<string, ReturnType<typeof createThreadReader>>();

  function readerOf(key: string) {
    const reader = readers.get(key) ?? createThreadReader(api, key);
    readers.delete(key);
    readers.set(key, reader);
    if (readers.size > MOST_REMEMBERED) readers.delete(readers.keys().next().value!);
    return reader;
  }

  const read = async (key: string, call: CallOptions) =>
    toConversation(await readerOf(key).read(call), options, call);

  async function report(thread: Thread, runId: string, call: CallOptions) {
    const index = thread.runs.findIndex((run) => run.run_id === runId);
    if (index < 0) throw new BackendError('not-found', `The server has no run ${runId} in this thread.`);
    return reportRun(thread, index, call);
  }

  /** Its answer says `pending` whatever is to come, so only the id is passed on. */
  async function startRun(key: string, fields: object, call: CallOptions) {
    const streaming = { stream_mode: ['messages-tuple'], stream_subgraphs: true, stream_resumable: true };
    const body = { assistant_id: assistantId, ...streaming, ...fields };
    // The thread was read a moment ago, so a 404 is about the assistant.
    const causes = { 404: 'misconfigured', 409: 'busy', 422: 'busy' } as const;
    const run = await api.json(schemas.run, 'POST', `${threadPath(key)}/runs`, call, { body, causes });
    return { runId: run.run_id };
  }

  /** Cancelling does nothing to a run that waits for a person. Dropping the graph's next steps ends it. */
  async function abandon(key: string, call: CallOptions) {
    await api.text('POST', `${threadPath(key)}/state`, call, { body: { values: null, as_node: '__end__' } });
  }

  return {
    id: `langgraph:${baseUrl}`,
    files: { failsOnMissing: false },

    async createConversation({ title, ...call }) {
      const body = { metadata: { ...threadMetadata, title } };
      return {
        key: (await api.json(schemas.thread, 'POST', '/threads', call, { body, causes: unnamed })).thread_id,
      };
    },

    async send(key, message, call) {
      const fields = {
        input: { messages: [writeMessage(message)] },
        metadata: { turnwise_turn: message.turnId },
        multitask_strategy: strategyFor(message.policy),
      };
      return startRun(key, fields, call);
    },

    readConversation: async (key, call) => (await read(key, call)).state,

    readRun: async (key, runId, call) => report(await readerOf(key).readRuns(call), runId, call),

    async findRun(key, turnId, call) {
      const thread = await readerOf(key).readRuns(call);
      const index = thread.runs.findLastIndex(
        (run) => run.metadata?.turnwise_turn === turnId && !isResume(run),
      );
      return index < 0 ? undefined : reportRun(thread, index, call);
    },

    async streamRun(key, runId, { onText, ...call }) {
      // Without this, what was written before the join is left out.
      const headers = { 'Last-Event-ID': '-1' };
      await readStream(await api.open('GET', `${runPath(key, runId)}/stream`, call, { headers }), onText);
    },

    async decide(key, decision, call) {
      // The server takes a late answer too, and may give it to a question that the person has not seen.
      const { state, interrupts } = await read(key, call);
      const interrupt = interrupts.find((each) => each.call.id === decision.callId);
      if (!interrupt || state.activeRun?.id !== decision.runId)
        throw new BackendError('rejected', 'The run no longer waits for this answer.');
      if (!interrupt.commandFor && !decision.approved) return (await abandon(key, call), {});
      const fields = {
        command: interrupt.commandFor?.(decision),
        metadata: { turnwise_turn: decision.turnId, turnwise_resume: true },
        multitask_strategy: 'reject',
      };
      return startRun(key, fields, call);
    },

    async cancel(key, runId, call) {
      const cancel = (id: string) => api.text('POST', `${runPath(key, id)}/cancel`, call);
      await cancel(runId);
      // It may have stopped for a person by now, or have been carried on by another run.
      const now = await report(await readerOf(key).read(call), runId, call);
      if (now.status === 'needs-action') await abandon(key, call);
      else if (now.status === 'running' && now.runId !== runId) await cancel(now.runId!);
    },

    async listConversations(call) {
      const order = { sort_by: 'updated_at', sort_order: 'desc' };
      const body = {
        metadata: threadMetadata,
        limit: MOST_LISTED,
        ...order,
        select: ['thread_id', 'metadata'],
      };
      const threads = await api.json(schemas.threads, 'POST', '/threads/search', call, {
        body,
        causes: unnamed,
      });
      return threads.map(({ thread_id, metadata }) => ({ key: thread_id, title: metadata?.title }));
    },

    async renameConversation(key, title, call) {
      await api.json(schemas.thread, 'PATCH', threadPath(key), call, { body: { metadata: { title } } });
    },

    async deleteConversation(key, call) {
      await api.text('DELETE', threadPath(key), call);
      readers.delete(key);
    },
  };
}
