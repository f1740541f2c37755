// A handler with default limits, for a child process with a small heap. It sends its port to the parent.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { anonymousVisitors, createChatHandler, toNodeHandler } from 'turnwise/server';

const handler = createChatHandler({
  apiKey: 'sk_test',
  authenticate: anonymousVisitors({
    secret: 's'.repeat(32),
    signedIn: (request) => request.headers.get('X-Login'),
  }),
  // A slow service keeps each request in memory while others arrive.
  async fetch(url, { body }) {
    if (url.endsWith('-sync')) await sleep(3000);
    return Response.json({ thread: { threadId: 't' }, runId: `${body.length}` });
  },
  onError() {},
});
const server = createServer(toNodeHandler(handler)).listen(0, '127.0.0.1', () => {
  process.send(server.address().port);
});
process.on('disconnect', () => process.exit());
