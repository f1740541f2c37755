import { expect, test } from 'vitest';
import { langgraph } from '../../src/backends/langgraph/index.ts';
import { travila } from '../../src/backends/travila/index.ts';

const call = { signal: new AbortController().signal };
const backends = {
  travila: (options) => travila({ baseUrl: '/api', ...options }),
  langgraph: (options) => langgraph({ baseUrl: '/api', assistantId: 'agent', ...options }),
};

test.each(Object.keys(backends))('%s gives the HTTP status of a failed request', async (name) => {
  const backend = backends[name]({ fetch: async () => new Response('', { status: 503 }) });
  await expect(backend.readConversation('key', call)).rejects.toMatchObject({
    cause: 'server-error',
    httpStatus: 503,
  });
});

test.each([
  ['rate-limited', 'rate-limited'],
  ['no-such-cause', 'denied'],
])('a BackendError from another bundle, with the cause %s, is read as %s', async (cause, expected) => {
  const foreign = Object.assign(new Error('No token'), { name: 'BackendError', cause });
  const backend = backends.travila({ headers: () => Promise.reject(foreign) });
  await expect(backend.readConversation('key', call)).rejects.toMatchObject({ cause: expected });
});
