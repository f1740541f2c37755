import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/entries.js';

/**
 * Starts the real LangGraph server on loopback, with the scripted graph and no threads. It ends with this
 * process. `scripts/ensure-langgraph.js` installs it.
 *
 * @param {{ port?: number, paceMs?: number, gated?: boolean }} [options] `paceMs` is the time between two words
 *   of a reply. With `gated`, the slow count waits after 10 and after 20 until `carryOn` is called.
 * @returns {Promise<{ url: string, assistantId: string, carryOn: () => void, kill: () => Promise<void> }>}
 */
export async function startLangGraph({ port = 0, paceMs = 40, gated = false } = {}) {
  const cwd = await mkdtemp(join(tmpdir(), 'turnwise-langgraph-'));
  const child = fork(join(root, 'demo/langgraph/server.js'), [String(port)], {
    cwd,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    env: {
      ...process.env,
      SCRIPT_PACE_MS: String(paceMs),
      SCRIPT_GATED: String(gated),
      LOG_LEVEL: 'error',
      LANGGRAPH_CLI_NO_ANALYTICS: '1',
      LANGSMITH_TRACING: 'false',
      LANGSMITH_TRACING_V2: 'false',
      LANGCHAIN_TRACING: 'false',
      LANGCHAIN_TRACING_V2: 'false',
    },
  });
  const gone = once(child, 'exit').then(() => rm(cwd, { recursive: true, force: true }));
  const [url] = (await Promise.race([once(child, 'message'), gone])) ?? [];
  if (!url) throw new Error('The LangGraph server did not start: see its output above.');
  return {
    url,
    assistantId: 'agent',
    carryOn: () => void child.send('carry on'),
    kill: () => (child.kill('SIGKILL'), gone),
  };
}
