// The child process of `start.js`. Its working folder holds the server's data.
import { startServer } from '@langchain/langgraph-api/server';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const cwd = process.cwd();
// The server splits this at the first colon, so a Windows drive letter must not be in it.
const graph = relative(cwd, join(dirname(fileURLToPath(import.meta.url)), 'graph.js'));

process.on('disconnect', () => process.exit());
const { host } = await startServer({
  host: '127.0.0.1',
  port: Number(process.argv[2]),
  nWorkers: 30,
  cwd,
  graphs: { agent: `${graph}:graph` },
});
process.send(`http://${host}`);
