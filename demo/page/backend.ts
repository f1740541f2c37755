import type { Backend, CallOptions, Upload } from 'turnwise';
import type { Approval } from 'turnwise/testing';
import { travila } from 'turnwise/travila';
import type { Fields } from '../own-routes.ts';

const SLICES = 8;

export async function post<Answer = void>(url: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(url, { method: 'POST', ...init });
  if (!response.ok) throw new Error(`The demo server answered ${response.status}.`);
  return (await response.json()) as Answer;
}

/** The Travila API under `/chat`, and under `/own` what the demo's server adds to it. */
export function demoBackend(address: string, mode: 'async' | 'sync'): Backend {
  const own = <Answer = void>(route: string, fields: Fields, { signal }: CallOptions) =>
    post<Answer>(`${address}/own/${route}`, { body: JSON.stringify(fields), signal });
  return {
    ...travila({
      baseUrl: `${address}/chat`,
      mode,
      cancel: (key, runId, call) => own('cancel', { key, runId }, call),
      approvals: {
        async list(key, runId, call) {
          const waiting = await own<Approval[]>('approvals', { key, runId }, call);
          return waiting.map((each) => ({ id: each.toolCallId, name: each.name, arguments: each.arguments }));
        },
        decide: (key, decision, call) => own('decide', { key, ...decision }, call),
      },
      // The simulator is known to fail a run whose stored file is missing.
      assumptions: { fileResolutionConfirmed: true },
    }),
    listConversations: ({ signal }) => post(`${address}/own/list`, { signal }),
    renameConversation: (key, text, call) => own('rename', { key, text }, call),
    deleteConversation: (key, call) => own('delete', { key }, call),
  };
}

/** Sends a file in slices, and reports each that the server has taken. */
export function uploadTo(address: string): Upload {
  return async (file, { signal, onProgress }) => {
    const id = crypto.randomUUID();
    const size = Math.ceil(file.size / SLICES);
    for (let count = 1; count <= SLICES; count++) {
      const body = file.slice((count - 1) * size, count * size);
      await post(`${address}/own/upload?id=${id}&last=${count === SLICES}`, { body, signal });
      onProgress(count / SLICES);
    }
    return { id };
  };
}
