import { startLangGraph } from '../demo/langgraph/start.js';
import { fail } from './run.js';
import { load, onPort } from './start-demo.js';

const { checkGraph, startDemo } = await load('demo/langgraph-demo.ts');

async function ownGraph(baseUrl) {
  if (!/^https?:\/\/[^\s/]/.test(baseUrl))
    fail(`LANGGRAPH_URL must be an address such as http://127.0.0.1:2024, not "${baseUrl}".`);
  const graph = {
    baseUrl,
    assistantId: process.env.LANGGRAPH_ASSISTANT_ID?.trim() || 'agent',
    scripted: false,
  };
  await checkGraph(graph).catch(({ message }) =>
    fail(
      `The LangGraph server at LANGGRAPH_URL cannot be reached or used.\n${message}\n` +
        'Start it, or unset LANGGRAPH_URL to use the scripted graph.',
    ),
  );
  return graph;
}

async function scriptedGraph() {
  await import('./ensure-langgraph.js');
  const { url, assistantId, kill } = await startLangGraph();
  // The server ends with this process however that ends. Waiting for it also removes its data.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => kill().then(() => process.exit()));
  return { baseUrl: url, assistantId, scripted: true };
}

const ownUrl = process.env.LANGGRAPH_URL?.trim();
const graph = await (ownUrl ? ownGraph(ownUrl) : scriptedGraph());
const { url } = await onPort('npm run start:langgraph', (port) => startDemo({ port, graph }));
const about = graph.scripted ? 'a scripted graph' : `assistant "${graph.assistantId}"`;
console.log(`Turnwise demo: ${url}\nLangGraph server: ${graph.baseUrl} (${about})`);
