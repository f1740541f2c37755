import type { langgraph as LangGraph } from '../../backends/langgraph/langgraph.ts';
import { travila } from '../../backends/travila/index.ts';
import type { Backend } from '../../core/backend.ts';
import type { ElementConfig } from '../config.ts';

let langgraph: typeof LangGraph | undefined;

/** The LangGraph backend is a chunk of its own. While this is true, `backendOf` must not be called. */
export const needsBackendChunk = ({ settings, properties }: ElementConfig) =>
  settings.backend === 'langgraph' && !properties.backend && !langgraph;

export async function loadBackendChunk() {
  ({ langgraph } = await import('../../backends/langgraph/langgraph.ts'));
}

export function backendOf({ settings, properties: { backend, headers, getToken } }: ElementConfig): Backend {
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
