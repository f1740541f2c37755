import { langgraph } from 'turnwise/langgraph';
import { bundlePage, listen, pathOf, sendFile } from './static-files.ts';

const CHECK_MS = 15_000;

export interface Graph {
  baseUrl: string;
  assistantId: string;
  /** It is the demo's own graph, so the page can suggest what to ask. */
  scripted: boolean;
}

/** Makes the page's first request, so that a wrong address is told at the terminal. It throws if that fails. */
export const checkGraph = (graph: Graph) =>
  langgraph(graph).listConversations?.({ signal: AbortSignal.timeout(CHECK_MS) });

/** Serves the page. The browser talks to the LangGraph server directly. */
export async function startDemo({ port, graph }: { port: number; graph: Graph }) {
  const files = new Map(await bundlePage('langgraph.html', { GRAPH: JSON.stringify(graph) }));
  return { url: await listen(port, (request, response) => sendFile(response, files, pathOf(request))) };
}
