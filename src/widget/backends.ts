import type { langgraph as LangGraph } from '../backends/langgraph/langgraph.ts';
import { travila } from '../backends/travila/index.ts';
import type { Backend } from '../core/backend.ts';
import type { Given } from './config.ts';

let langgraph: typeof LangGraph | undefined;

/** Whether the chosen backend has yet to be fetched. `backendOf` cannot be called until it has been. */
export const lacksBackend = ({ settings, properties }: Given) =>
  settings.backend === 'langgraph' && !properties.backend && !langgraph;

export async function loadBackend() {
  ({ langgraph } = await import('../backends/langgraph/langgraph.ts'));
}

export function backendOf({ settings, properties: { backend, headers, getToken } }: Given): Backend {
  if (backend) return backend;
  const { credentials } = settings;
  const shared = {
    baseUrl: settings['base-url']!,
    headers,
    fetch: ((url, init) => fetch(url, { ...init, credentials })) satisfies typeof fetch,
  };
  return settings.backend === 'langgraph'
    ? langgraph!({ ...shared, assistantId: settings['assistant-id']! })
    : travila({ ...shared, getToken, apiKey: settings['api-key'], mode: settings['send-mode'] });
}
